"""The static site as a GM meets it. Each load starts Python, so each test goes a long way."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from convalesce_bridge.browser import site
from tests.bridge.board.page import Board
from tests.bridge.browser.builds import hosting, pyodide_folder
from tests.bridge.browser.harness import PATIENCE_MS
from tests.bridge.browser.test_engine import INSTALLED, opened
from tests.bridge.importing.test_tables import saved, workbook

HOUSE_RULE = b'''"""Lucky charms."""
from convalesce import Plugin, hookimpl

@hookimpl
def declare():
    return Plugin(title="Lucky charms")
'''
_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


class Tab(Board):
    """Its board, or its home, is in a frame."""

    def __init__(self, page, link):
        super().__init__(page, link)
        self.frame = page.frame_locator("iframe")
        self.bar = page.locator(".site-bar")
        self.dialog, self.dock = self.frame.get_by_role("dialog"), self.frame.locator(".dock")

    def card(self, name):
        return self.frame.get_by_role("article", name=name, exact=True)

    def button(self, name, within=None):
        return super().button(name, within or self.frame)

    async def started(self):
        await self.frame.locator(".log-scroll:not([aria-busy]), .starting").wait_for(
            timeout=PATIENCE_MS
        )

    async def play(self, campaign):
        await self.press("Open", self.card(campaign))
        await self.frame.locator(".log-scroll:not([aria-busy])").wait_for()


@pytest.fixture
async def tabs(browser):
    """A way to open tabs that share their storage. None may log an error or ask another host."""
    found = []
    async with await browser.new_context(locale="en-GB") as context:
        context.set_default_timeout(PATIENCE_MS / 4)

        async def open_tab(link):
            found.append(tab := Tab(await context.new_page(), link))
            await tab.page.goto(link)
            return tab

        yield open_tab
    for tab in found:
        assert (tab.errors, tab.hosts) == ([], {urlsplit(tab.link).netloc})


@pytest.mark.slow
async def test_a_campaign_is_played_offline_and_outlives_an_upgrade(tabs, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "host" / "table")
    with hosting(folder.parent) as root:
        gm = await tabs(f"{root}table/")
        await expect(gm.page.get_by_role("progressbar")).to_be_visible()
        await gm.started()
        await gm.press("New campaign")
        await gm.dialog.get_by_label(INSTALLED.presets["d100"].title.id, exact=True).check()
        await gm.dialog.get_by_label("Name", exact=True).fill("Été 1924")
        await gm.submit()
        await gm.give("Add", {"Name": "Ana", "Maximum Health": 12})
        await gm.hit(["Ana"], 3)
        await gm.shows("Ana", health="9/12")
        await gm.press("Players")
        await expect(gm.dialog).to_contain_text("need the installed program")
        await gm.close()

        await expect(gm.bar).to_contain_text("You have no copy yet")
        async with gm.page.expect_download() as saving:
            await gm.press("Download a copy", gm.bar)
        saved = await saving.value
        assert saved.suggested_filename == "Été 1924.campaign"
        with opened((await saved.path()).read_bytes(), tmp_path) as copy:
            assert copy.head.revision == 2
        await gm.page.wait_for_function("() => navigator.serviceWorker.controller")

    await gm.page.reload()  # The host is gone.
    await gm.started()
    await gm.hit(["Ana"], 1)
    await gm.shows("Ana", health="8/12")
    await expect(gm.bar).to_contain_text("Changes since your last copy: 1.")

    (tmp_path / "charms.py").write_bytes(HOUSE_RULE)
    site.build(folder, pyodide_folder(), [str(tmp_path / "charms.py")])
    with hosting(folder.parent, urlsplit(root).port):
        await gm.page.evaluate("navigator.serviceWorker.ready.then((it) => void it.update())")
        async with gm.page.expect_event("load"):
            await gm.press("Use it now", gm.bar)
        await gm.started()
        await gm.shows("Ana", health="8/12")
        await gm.press("Rules")
        await expect(gm.dialog).to_contain_text("Lucky charms")
        assert len(await gm.page.evaluate("caches.keys()")) == 1


async def bring_in(gm, file):
    await gm.page.frames[1].evaluate(_DROP, [file.name, list(file.read_bytes())])
    await gm.complete({})


async def playing_bo(tabs, address, terminal):
    file = terminal.new("d100")
    terminal.run("add", "Bo", "--health", 10)
    gm = await tabs(address)
    await gm.started()
    await bring_in(gm, file)
    await gm.play("game")
    return gm


async def test_a_desktops_file_a_second_tab_and_a_house_rule(tabs, address, terminal):
    gm = await playing_bo(tabs, address, terminal)
    await expect(gm.page).to_have_url(f"{address}?campaign=game")

    # The list of campaigns reads this one, and leaves it to its tab.
    other = await tabs(address)
    await other.press("Plugin files", other.bar)
    await expect(other.page.get_by_role("dialog")).to_contain_text("A plugin is code")
    rule = {"name": "charms.py", "mimeType": "text/x-python", "buffer": HOUSE_RULE}
    await other.page.get_by_label("A plugin’s Python file").set_input_files(rule)
    async with other.page.expect_event("load"):
        await other.press("I trust it: add it", other.page)
    await other.started()
    await gm.hit(["Bo"], 4)
    await gm.shows("Bo", health="6/10")

    await other.play("game")
    await other.shows("Bo", health="6/10")
    await other.press("Rules")
    await expect(other.dialog).to_contain_text("Lucky charms")
    await other.close()
    await expect(gm.page.locator(".threshold")).to_contain_text("open in another tab")
    await other.hit(["Bo"], 1)
    await other.shows("Bo", health="5/10")
    await gm.press("Play here instead", gm.page)
    await gm.shows("Bo", health="5/10")
    await other.button("Play here instead", other.page).wait_for()
    await other.page.close()

    await gm.press("All campaigns", gm.bar)
    await gm.give("Rename", {"Name": "Old"}, gm.card("game"))
    await gm.play("Old")
    await gm.shows("Bo", health="5/10")
    await gm.press("Storage", gm.bar)
    await expect(gm.page.locator(".stored li").first).to_contain_text("Old.campaign")
    await expect(gm.page.locator(".stored")).not_to_contain_text("game.campaign")


@pytest.mark.slow
async def test_backups_are_made_unasked_and_copies_are_counted_by_campaign(tabs, address, terminal):
    gm = await playing_bo(tabs, address, terminal)
    await gm.hit(["Bo"], 4)
    await gm.shows("Bo", health="6/10")

    await gm.press("All campaigns", gm.bar)
    await gm.press("Export", gm.card("game"))
    async with gm.page.expect_download():
        await gm.dialog.get_by_role("button", name="Download").first.click()
    await gm.close()
    await gm.play("game")
    await expect(gm.bar).to_contain_text("Changes since your last copy: 0.")
    await gm.hit(["Bo"], 1)
    await gm.shows("Bo", health="5/10")

    await gm.press("All campaigns", gm.bar)
    await gm.press("Backups", gm.card("game"))
    await expect(gm.dialog.get_by_text("Made automatically")).to_have_count(3)
    await gm.dialog.get_by_role("button", name="Restore…").nth(1).click()
    await gm.press("Restore this backup")
    await expect(gm.frame.locator(".news")).to_contain_text("Every link is unchanged.")
    await gm.play("game")
    await gm.shows("Bo", health="6/10")

    await gm.press("All campaigns", gm.bar)
    await gm.started()
    await gm.press("Storage", gm.bar)
    gm.page.once("dialog", lambda question: question.accept())
    await gm.page.get_by_role("button", name="Delete").first.click()
    await expect(gm.page.locator(".stored li")).to_have_count(1)  # What the restore replaced.
    gm.page.once("dialog", lambda question: question.accept())
    await gm.page.get_by_role("button", name="Delete").click()
    await expect(gm.page.locator(".stored li")).to_have_count(0)
    await gm.page.keyboard.press("Escape")
    (terminal.folder / "game.campaign").unlink()
    await bring_in(gm, terminal.new("vampire"))
    await gm.play("game")
    await expect(gm.bar).to_contain_text("You have no copy yet")


@pytest.mark.slow
async def test_a_second_tab_is_told_of_in_the_language_of_the_board(tabs, address, terminal):
    gm = await tabs(address)
    await gm.started()
    await bring_in(gm, terminal.new("d100", "--lang", "fr"))
    await gm.play("game")
    await gm.button("Toutes les campagnes", gm.bar).wait_for()
    other = await tabs(gm.page.url)
    await other.started()
    await expect(gm.page.locator(".threshold")).to_contain_text("ouverte dans un autre onglet")


@pytest.mark.slow
async def test_denied_storage_is_said_at_once_and_in_french(tabs, built, tmp_path):
    """The denial is a stand-in for a browser that blocks a site's data."""
    folder = shutil.copytree(built, tmp_path / "site")
    denial = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };\n'
    with (folder / "engine" / "storage.js").open("a") as script:
        script.write(denial)
    with hosting(folder) as root:
        gm = await tabs(f"{root}?lang=fr")
        await expect(gm.page.locator(".threshold")).to_contain_text("ne laisse pas la page")
        await gm.button("Réessayer", gm.page).wait_for()
        await gm.page.close()  # It may still be fetching its offline copy, which needs the host.


@pytest.mark.slow
async def test_a_file_that_the_host_lacks_is_named(tabs, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "site", ignore=shutil.ignore_patterns("*.wasm"))
    with hosting(folder) as root:
        gm = await tabs(root)
        await expect(gm.page.locator(".threshold")).to_contain_text("pyodide.asm.wasm")
        await gm.page.close()
        gm.errors.clear()


async def test_a_workbook_is_read_and_the_back_button_leads_home(tabs, address, terminal):
    gm = await playing_bo(tabs, address, terminal)
    party = saved(workbook(Party=[["Name", "HP", "CON"], ["Éloi", 9, 40]]))
    await gm.frame.locator("body").evaluate(f"(_, file) => ({_DROP})(file)", ["p.xlsx", [*party]])
    await expect(gm.dialog).to_contain_text("What was read", timeout=PATIENCE_MS)
    await gm.complete({})
    await gm.shows("Éloi", health="9/9")
    await gm.page.go_back()
    await expect(gm.card("game")).to_be_visible()
