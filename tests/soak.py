"""The switch for long runs, which CI turns on: `SOAK=1 pytest`."""

import os

SOAK = os.environ.get("SOAK", "") not in ("", "0")
