import contextlib

import pytest

from convalesce_bridge.browser import site
from tests.bridge.browser.builds import hosting, pyodide_folder, uncompiled
from tests.bridge.browser.harness import starting_engine
from tests.browser import chromium
from tests.soak import SOAK


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The site, a few folders down from the host's root."""
    folder = tmp_path_factory.mktemp("host") / "games" / "à nous"
    with contextlib.nullcontext() if SOAK else uncompiled():
        site.build(folder, pyodide_folder(), ())
    return folder


@pytest.fixture(scope="session")
def address(built):
    with hosting(built.parents[1]) as root:
        yield f"{root}games/%C3%A0%20nous/"


@pytest.fixture(scope="package")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
async def engine(browser, address):
    """Starting Python is costly, so tests share one, each with a campaign of its own."""
    async with await browser.new_context(locale="en-GB") as context:
        yield await starting_engine(context, address)
