"""The home page, in a browser."""

import asyncio
import contextlib
import json
import os
import re
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from convalesce_bridge.board.words import page_words
from convalesce_bridge.home.program import SCRIPTS
from convalesce_bridge.plugins.discovery import discover, plugins_folder
from tests.bridge.board.page import PHONE
from tests.bridge.home.homes import PHONES, files_in, started
from tests.bridge.home.page import visiting
from tests.bridge.planarally import stand_in
from tests.bridge.planarally.people import PASSWORD, Person
from tests.browser import chromium
from tests.conftest import COMMAND

LONG_NAME = "Les Masques de Nyarlathotep & suite " + "W" * 24
DATE = "The date of day 1, such as 1925-03-15"


@pytest.fixture(scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@contextlib.asynccontextmanager
async def typing_start(user_folder):
    """The real command, with no folder named, for a user who has never run it."""
    process = await asyncio.create_subprocess_exec(
        *(*COMMAND, "start", "--port", "0", "--json"),
        cwd=user_folder,
        env=os.environ | dict.fromkeys(("HOME", "USERPROFILE"), str(user_folder)),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield process, json.loads(await process.stdout.readline())["page"]
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def test_from_an_empty_folder_to_a_played_backed_up_and_restored_campaign(browser, tmp_path):
    async with typing_start(tmp_path) as (process, link), visiting(browser, link) as gm:
        await gm.press("New campaign")
        await gm.fill({"Name": "Masks", "Call of Cthulhu": True, DATE: "15 March 1925"})
        await gm.submit()
        await gm.on_board()
        await expect(gm.clock).to_have_text("15 March 1925")
        ana = {"Name": "Ana", "Maximum hit points": 12, "CON": 50}
        await gm.give("Add the first character", ana)
        await gm.hit(["Ana"], 2)
        await gm.shows("Ana", health="10/12")

        await gm.go_home()
        await gm.press("Backups", gm.card("Masks"))
        await gm.press("Back up now")
        await expect(gm.row("Made by you")).to_have_count(1)
        await gm.close()
        await gm.press("Open", gm.card("Masks"))
        await gm.hit(["Ana"], 3)
        await gm.shows("Ana", health="7/12")

        await gm.go_home()
        await gm.press("Backups", gm.card("Masks"))
        await gm.press("Restore…", gm.row("Made by you"))
        await expect(gm.dialog).to_contain_text("In the backup: 15 March 1925 · Ana")
        await gm.press("Restore this backup")
        await gm.told("Masks is as it was on")
        await gm.press("Open", gm.card("Masks"))
        await gm.shows("Ana", health="10/12")

        await gm.go_home()
        await gm.press("Stop")
        await gm.press("Stop", gm.dialog)
        await expect(gm.page.get_by_text("Convalesce has stopped")).to_be_visible()
        assert await process.wait() == 0
    left = files_in(tmp_path / "Convalesce")
    assert "Masks.campaign" in left
    assert not [name for name in left if name.endswith(("-wal", "-shm"))]


@pytest.mark.slow
async def test_a_demo_is_renamed_copied_exported_archived_and_brought_back(browser, home, tmp_path):
    async with visiting(browser, home.page) as gm:
        await gm.press("Try a demo")
        await gm.press("Open", gm.row("Mothership"))
        await expect(gm.card("Rip")).to_be_visible()
        await gm.go_home()
        await gm.press("Rename", gm.card("Mothership (demo)"))
        await gm.fill({"Name": "../Ypsilon"})
        await gm.submit()
        await expect(gm.dialog.get_by_role("alert")).to_contain_text("cannot hold “/”")
        await gm.complete({"Name": "Ypsilon"})
        await gm.give("Make a copy", {}, gm.card("Ypsilon"))
        await expect(gm.card("Ypsilon (copy)")).to_contain_text("Rip, Kel")

        await gm.press("Export", gm.card("Ypsilon"))
        for row in "An export", "as a preset":
            download = await gm.download("Download", gm.row(row))
            await download.save_as(tmp_path / download.suggested_filename)
        await gm.close()
        await gm.press("Archive", gm.card("Ypsilon"))
        await gm.press("Archive", gm.dialog)
        await gm.told("Ypsilon is in the archive.")
        await expect(gm.card("Ypsilon")).to_have_count(0)

        await gm.bring_in(tmp_path / "Ypsilon.json")
        await expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("Ypsilon 2")
        await gm.complete({"Name": "From a friend"})
        await expect(gm.card("From a friend")).to_contain_text("Rip, Kel")
        await gm.page.get_by_text("Archived campaigns (1)").click()
        await gm.press("Unarchive")
        await expect(gm.card("Ypsilon")).to_be_visible()

        await gm.bring_in(tmp_path / "Ypsilon.toml")
        await expect(gm.dialog.get_by_label("Ypsilon.toml")).to_be_checked()
        await gm.fill({"Name": "Same rules", "Français": True})
        await gm.submit()
        await expect(gm.clock).to_have_text("Jour 1")


@pytest.mark.slow
async def test_a_player_joins_from_a_phone_and_follows_a_rename(browser, home):
    await home.create()
    async with visiting(browser, home.page) as gm:
        await gm.press("Let phones in")
        await expect(gm.dialog).to_contain_text("nothing is encrypted")
        await gm.submit()
        await gm.press("Ana", gm.dialog)
        await expect(gm.dialog.get_by_role("img", name="QR code of the link")).to_be_visible()
        link = await gm.dialog.get_by_label("Link", exact=True).input_value()
        assert urlsplit(link).hostname == PHONES
        await gm.close()
        async with visiting(browser, link, PHONE) as player:
            await player.shows("Ana", health="12/12")
            await gm.give("Rename", {"Name": "Masks"}, gm.card("Game"))
            await gm.press("Open", gm.card("Masks"))
            await gm.hit(["Ana"], 2)
            await player.shows("Ana", health="10/12")
            await expect(player.page.get_by_role("link", name="All campaigns")).to_have_count(0)
            await gm.go_home()
            await gm.press("Phones are let in")
            await gm.press("Disconnect phones, and keep them out")
            await gm.told("Phones are kept out.")
            await expect(player.page.locator("body.offline")).to_be_visible()


@pytest.mark.slow
async def test_the_tabletops_are_set_up_from_their_cards(browser, home):
    """Against the stand-in for PlanarAlly."""
    await home.create()
    async with stand_in.running() as server, visiting(browser, home.page) as gm:
        await gm.press("Tabletops", gm.card("Game"))
        foundry, planarally = (
            gm.dialog.get_by_role("region", name=name) for name in ("Foundry VTT", "PlanarAlly")
        )
        await gm.press("Install the module")
        await expect(foundry.get_by_role("alert")).to_contain_text("Foundry was not found")
        download = await gm.download("Download the module", foundry)
        assert download.suggested_filename == "convalesce-foundry.zip"
        await (dm := Person(server.url, "gm")).host()
        try:
            await dm.place("Ana")
            await gm.press("Connect…", planarally)
            await planarally.get_by_label("invitation link").fill(dm.invitation())
            await planarally.get_by_label("password").fill(PASSWORD)
            await gm.press("Connect", planarally)
            await expect(planarally.locator(".badge")).to_have_text("Needs you")
            await dm.promote("Convalesce")
            await expect(planarally.locator(".badge")).to_have_text("Connected")
            await expect(planarally).to_contain_text("Linked to a token: Ana.")
        finally:
            await dm.leave()


@pytest.mark.slow
async def test_a_gms_link_or_an_old_one_does_not_open_the_home(browser, home):
    gm_token = (await home.create()).partition("#")[2]
    link = f"{home.page.partition('#')[0]}#{gm_token}"
    async with visiting(browser, link, locale="fr-FR") as stranger:
        await expect(stranger.page.get_by_role("heading")).to_have_text("Ce lien ne fonctionne pas")
        await expect(stranger.page.get_by_role("main")).to_contain_text("à chaque démarrage")


@pytest.mark.usefixtures("_own_computer")
@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.slow
async def test_every_screen_fits_a_phone_is_accessible_and_speaks_french(browser, folder, theme):
    plugins_folder().mkdir(parents=True)
    (plugins_folder() / "sangsues.py").write_text("1 / 0", encoding="utf-8")
    installed = discover()
    say = installed.translator("fr")
    english = [words for words in page_words(SCRIPTS) if say(words) != words]
    any_english = re.compile(rf"\b(?:{'|'.join(map(re.escape, english))})(?!\w)")

    async def check():
        assert not await gm.overflows()
        assert await gm.accessibility_findings() == []
        assert not any_english.search(await gm.page.locator("body").inner_text())

    async with started(folder, installed) as home:
        await home.create(LONG_NAME)
        french = {"locale": "fr-FR", "color_scheme": theme}
        async with visiting(browser, home.page, PHONE, **french) as gm:
            await check()
            for label, awaited in {
                "Nouvelle campagne": ".games",
                "Essayer une démo": "li",
                "Importer un fichier": ".primary",
                "Sauvegardes": "li",
                "Tables virtuelles": "section",
                "Renommer": "input",
                "Dupliquer": "input",
                "Exporter": "li",
                "Archiver": "form",
                "Ouvrir aux téléphones": ".caution",
                "Modules : 1 en panne": ".broken",
                "Arrêter": "form",
            }.items():
                await gm.press(label)
                await gm.dialog.locator(awaited).first.wait_for()
                await check()
                await gm.close()


async def guide_of(gm):
    """Follow the link to the guide. Give its title, and whether every picture has loaded."""
    async with gm.page.context.expect_page() as opening:
        await gm.page.get_by_role("link", name="Guide").click()
    guide = await opening.value
    await guide.wait_for_load_state()
    widths = await guide.evaluate("[...document.images].map((image) => image.naturalWidth)")
    return await guide.title(), bool(widths) and all(widths)


async def test_the_home_page_and_the_board_lead_to_the_guide_in_their_language(browser, home):
    await home.call("demo", preset="presets.mothership1")
    async with visiting(browser, home.page) as gm:
        assert await guide_of(gm) == ("A GM's first evening", True)
        await gm.press("Open")
        await gm.on_board()
        await gm.press("FR, Français")
        await expect(gm.button("Règles")).to_be_visible()
        assert await guide_of(gm) == ("La première soirée du MJ", True)
