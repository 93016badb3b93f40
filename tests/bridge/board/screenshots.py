"""Take the manual's pictures of the board: `python -m tests.bridge.board.screenshots`."""

import asyncio
import contextlib
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from convalesce_bridge.client import connect
from tests.bridge.board.page import LAPTOP, PHONE, browsing
from tests.bridge.board.test_scenarios import paste
from tests.browser import chromium
from tests.conftest import Terminal

DOCS = Path(__file__).parents[3] / "docs"
IMAGES = {"en": DOCS / "images", "fr": DOCS / "fr" / "images"}
FRENCH = {
    "Deep One": "Profond",
    "Thug": "Brute",
    "On fire": "En feu",
    "Rules": "Règles",
    "blackwood": "malemort",
}
STAT_BLOCKS = """CELLAR THING
STR 80  CON 65  SIZ 70  DEX 45  POW 50
HP 13  Armor: 2-point hide

NIGHT PORTER
STR 55  CON 50  SIZ 60  DEX 60  POW 45
HP 11
"""


def said(language, english):
    return FRENCH[english] if language == "fr" else english


def picture(language, name):
    """The program serves both languages' pictures from one folder."""
    return IMAGES[language] / (f"{name}-fr.png" if language == "fr" else f"{name}.png")


@contextlib.contextmanager
def demo(language):
    with tempfile.TemporaryDirectory() as folder:
        server = Terminal(Path(folder)).serve(
            f"{said(language, 'blackwood')}.campaign",
            *("--lang", language),
            command="demo",
            env={"CONVALESCE_CONFIG": folder},
            spawn=True,  # A fork would inherit the running event loop.
        )
        try:
            yield server
        finally:
            server.stop()


async def photograph_the_gm(visit, server, language):
    foe = said(language, "Deep One")
    async with connect(server.socket, server.gm_token) as client:
        foes = {"name": foe, "count": 2, "health": 15, "physique": 55, "npc": True}
        await client.command("add", foes)
        await client.command("damage", {"characters": [f"{foe} 1"], "amount": 11})
    gm = await visit(server.page, {"viewport": {"width": 1366, "height": 860}}, color_scheme="dark")
    await gm.page.screenshot(path=picture(language, "board"))


async def photograph_a_fight(visit, server, language):
    """It goes on from the GM's picture."""
    thug, fire = said(language, "Thug"), said(language, "On fire")
    crowd = {"name": thug, "count": 4, "health": 9, "physique": 30, "npc": True}
    burns = {"characters": [f"{thug} 2", "Bruno"], "text": fire, "for": "3 turns", "damage": "1d4"}
    async with connect(server.socket, server.gm_token) as client:
        await client.command("option", {"name": "calendar.start", "value": "1925-03-15"})
        await client.command("add", crowd)
        await client.command("combat", {"action": "start"})
        others = [card["name"] for card in (await client.call("show"))["characters"]]
        others.remove("Ana")
        await client.command("initiative", {"characters": others, "amount": "1d20", "each": True})
        await client.command("initiative", {"characters": ["Ana"], "amount": 21})
        await client.command("effect", burns)
        await client.command("damage", {"characters": [f"{thug} 1"], "amount": "1d6"})
    gm = await visit(server.page, LAPTOP, color_scheme="dark")
    await gm.page.keyboard.type(f"/{said(language, 'Deep One')} 2\n1d10+2")
    await gm.page.screenshot(path=picture(language, "board-fight"))


async def photograph_the_editor(visit, server, language):
    gm = await visit(server.page, {"viewport": {"width": 1280, "height": 1000}})
    await gm.press(said(language, "Rules"))
    await gm.dialog.get_by_role("button", name=re.compile("^Poison")).click()
    await expect(gm.dialog.locator(".reading")).not_to_be_empty()
    await gm.dialog.screenshot(path=picture(language, "house-rule"))


async def photograph_a_phone(visit, server):
    async with connect(server.socket, server.gm_token) as client:
        invitation = await client.call("invite", characters=["Vic"])
    player = await visit(invitation["page"], PHONE, color_scheme="dark", device_scale_factor=2)
    await player.page.screenshot(path=picture("en", "board-phone"))


async def photograph_a_forecast(visit, server):
    gm = await visit(server.page, color_scheme="light")
    await gm.press("More", gm.card("Bruno"))
    await gm.press("Forecast")
    await expect(gm.button("Order this").first).to_be_visible(timeout=300_000)
    await gm.dialog.screenshot(path=picture("en", "board-forecast"))


async def photograph_an_import(visit, server):
    gm = await visit(server.page, color_scheme="light")
    await paste(gm, STAT_BLOCKS)
    await gm.dialog.screenshot(path=picture("en", "import"))


def shrink_pictures():
    """The guides' pictures go into every build, and a palette makes them a third of the size."""
    for file in DOCS.rglob("*.png"):
        with Image.open(file) as whole:
            small = whole.convert("RGB").quantize(dither=Image.Dither.NONE)
        small.save(file, optimize=True)


async def main():
    async with chromium() as browser, browsing(browser) as visit:
        with demo("en") as english, demo("fr") as french:
            await photograph_a_forecast(visit, english)
            await photograph_an_import(visit, english)
            await photograph_a_phone(visit, french)
            for language, server in {"en": english, "fr": french}.items():
                await photograph_the_editor(visit, server, language)
                await photograph_the_gm(visit, server, language)
                await photograph_a_fight(visit, server, language)


if __name__ == "__main__":
    asyncio.run(main())
    shrink_pictures()
