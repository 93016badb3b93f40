"""The switch for long runs, which CI turns on: `SOAK=1 pytest`."""

import os

import pytest

SOAK = os.environ.get("SOAK", "") not in ("", "0")
long_run = pytest.mark.skipif(not SOAK, reason="a long run, for SOAK=1")
