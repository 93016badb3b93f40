"""Starting the Chromium that is installed on this computer."""

import contextlib
import os
import shutil

import pytest
from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_UNWANTED_FEATURES = [
    # Each new context would start processes for an address bar that no one sees, and a spare one.
    # That is more than half of its cost.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # This list replaces Playwright's, so it repeats those that steady a test or keep it offline.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
]


def launch_settings():
    """Arguments for Playwright's `chromium.launch`. With no Chromium, the test is skipped."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        skip_or_fail("Chromium was not found on PATH; install it, or name it in CHROMIUM")
    features = f"--disable-features={','.join(_UNWANTED_FEATURES)}"
    return {"executable_path": path, "args": [*_OFFLINE, features]}


@contextlib.asynccontextmanager
async def chromium():
    settings = launch_settings()
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(**settings) as browser,
    ):
        yield browser


def skip_or_fail(reason):
    """CI sets NO_SKIPS, so that a missing program cannot pass for a passing test."""
    (pytest.fail if os.environ.get("NO_SKIPS") else pytest.skip)(reason)
