"""Firefox and WebKit. `.ci/platforms` installs them, and names one in BROWSER_ENGINE."""

import os

import pytest

ENGINE = os.environ.get("BROWSER_ENGINE")
collect_ignore_glob = [] if ENGINE else ["*.py"]


@pytest.fixture
def browser(tmp_path_factory):
    """A new one for each test, so that nothing is left in its storage. No page may raise."""
    from tests.platforms.browsers import BROWSERS  # Only they need selenium.

    browser = BROWSERS[ENGINE](tmp_path_factory.mktemp("browser"))
    try:
        yield browser
        assert [error for page in browser.pages for error in page.errors()] == []
    finally:
        browser.driver.quit()
