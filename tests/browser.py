"""Starting the Chromium that is installed on this computer."""

import os
import shutil

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def launch_settings():
    """Arguments for Playwright's `chromium.launch`. With no Chromium, the test is skipped."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        skip_or_fail("Chromium was not found on PATH; install it, or name it in CHROMIUM")
    return {"executable_path": path, "args": _OFFLINE}


def skip_or_fail(reason):
    """CI sets NO_SKIPS, so that a missing program cannot pass for a passing test."""
    (pytest.fail if os.environ.get("NO_SKIPS") else pytest.skip)(reason)
