import shutil
import zipfile

import pytest
from playwright.sync_api import sync_playwright

from tests.bridge.alone.hosting import ASSETS, LENDING, REAL, hosting
from tests.bridge.alone.table import PATIENCE, AloneTable
from tests.bridge.browser.builds import pyodide_folder
from tests.bridge.foundry.test_questions import HOUSE_RULES
from tests.browser import launch_settings
from tests.conftest import Terminal


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    """A folder with the zip and its manifest, and the zip unpacked as `module`."""
    folder = tmp_path_factory.mktemp("built")
    (folder / "house.py").write_text(HOUSE_RULES, encoding="utf-8")
    options = ["--pyodide", pyodide_folder(), "--plugin", "house.py"]
    options += ["--url", "https://example.org/mods/built.zip"]
    Terminal(folder).run("build", "foundry", "built.zip", *options)
    with zipfile.ZipFile(folder / "built.zip") as archive:
        archive.extractall(folder)
    (folder / "convalesce").rename(folder / "module")
    return folder


@pytest.fixture(scope="package")
def port(built):
    with hosting(built) as port:
        yield port


# Not for the session: this Playwright's event loop must be gone before an async test runs.
@pytest.fixture(scope="package")
def context():
    settings = launch_settings()
    names = ", ".join(f"MAP {name} 127.0.0.1" for name in (LENDING, REAL, ASSETS))
    settings["args"] += [f"--host-resolver-rules={names}", "--no-proxy-server"]
    with sync_playwright() as playwright, playwright.chromium.launch(**settings) as browser:
        context = browser.new_context(viewport={"width": 1300, "height": 900})
        context.set_default_timeout(PATIENCE)
        yield context


@pytest.fixture(scope="package")
def lender(context, port):
    page = context.new_page()
    page.goto(f"http://{LENDING}:{port}/lender.html")
    page.evaluate("engine.ready")
    return page


@pytest.fixture
def open_world(request, context, built, port, terminal):
    """Open a world that has never had a campaign. With `real`, each tab starts its own engine."""
    errors, tables = [], []

    def start(system, *, real=False):
        shutil.rmtree(built / "prefix", ignore_errors=True)
        if real:
            page = context.new_page()
            page.goto(f"http://{REAL}:{port}/index.html")
        else:
            lender = request.getfixturevalue("lender")
            with lender.expect_popup() as opened:
                lender.evaluate("void open('/index.html')")
            page = opened.value
        page.wait_for_function("window.world")
        page.on("pageerror", lambda error: errors.append(error.stack))
        tables.append(AloneTable(page, terminal, system, built))
        return tables[-1]

    yield start
    for table in tables:
        table.close()
        table.page.close()
    assert not errors


@pytest.fixture
def sit_down(open_world, terminal):
    """As in the tests with a server, but the GM gives the module the campaign's file."""

    def start(system, preset, *words, time=0, **gm):
        table = open_world(system)
        table.page.evaluate("time => { world.time = time }", time)
        table.gm = table.join("gm", **gm)
        table.choose_file(table.gm, terminal.new(preset, *words))
        table.server.gm_token = table.world("played.token")
        return table

    return start
