"""A whole fight on one screen, and on a player's phone."""

import pytest
from playwright.async_api import expect

from tests.bridge.board.page import LAPTOP, PHONE

PLAYERS = ["Ana", "Bruno", "Éloïse de Rochefort", "Mia", "Vic"]
THUGS = [f"Thug {number}" for number in range(1, 11)]


@pytest.fixture
async def elsewhere(client):
    for name in PLAYERS[:3]:
        await client.command("add", {"name": name, "health": 12, "physique": 40})
    await client.command("add", {"name": "Mia", "nature": "mortal"})
    await client.command("add", {"name": "Vic", "nature": "vampire"})
    thugs = {"name": "Thug", "count": 10, "health": 9, "physique": 30, "npc": True}
    await client.command("add", thugs)
    await client.command("combat", {"action": "start"})
    for name, initiative in {"Thug 3": 30, "Vic": 20, "Ana": 12}.items():
        await client.command("initiative", {"characters": [name], "amount": initiative})
    burning = {"text": "On fire", "for": "3 turns", "damage": 1}
    await client.command("effect", {"characters": ["Ana", "Vic"], **burning})
    await client.command("effect", {"characters": ["Ana"], "text": "Blessed", "for": "90min"})
    return client


@pytest.mark.slow
async def test_a_fight_fits_one_screen_and_one_key_passes_the_go(visit, server, link_for):
    gm = await visit(server.page, LAPTOP)
    vic = await visit(await link_for("Vic"), PHONE)
    rows, acting = gm.page.get_by_role("article"), gm.page.locator("[aria-current] h3")
    others = ["Bruno", "Éloïse de Rochefort", "Mia", *(name for name in THUGS if name != "Thug 3")]
    await expect(rows.get_by_role("heading")).to_have_text(["Thug 3", "Vic", "Ana", *others])
    await expect(gm.table).to_contain_text("Thug 3 is acting")
    badges = gm.card("Ana").locator(".badge:visible")
    await expect(badges).to_have_text(["On fire · 3 rounds", "Blessed · 1 hr 30 min"])

    await gm.page.keyboard.press("n")
    await expect(vic.page.get_by_text("Your go, Vic")).to_be_in_viewport()
    await expect(acting).to_have_text("Vic")
    await gm.page.keyboard.type("/thug 10\n1d4")
    await expect(gm.dock).to_be_in_viewport(ratio=1)
    assert await gm.page.evaluate("document.documentElement.scrollHeight") == 800
    last, dock = await rows.last.bounding_box(), await gm.dock.bounding_box()
    assert last["x"] + last["width"] < dock["x"]
    assert await gm.accessibility_findings() == []
    await gm.page.keyboard.press("Enter")
    await expect(gm.dock).to_be_hidden()

    for name in "Ana", "Thug 3":
        await gm.page.keyboard.press("n")
        await expect(acting).to_have_text(name)
    await expect(gm.table).to_contain_text("Round2")
    await expect(badges.first).to_have_text("On fire · 2 rounds")
    await expect(vic.card("Vic")).to_contain_text("On fire · 2 rounds")
    await expect(vic.page.get_by_text("Your go")).to_have_count(0)
    assert "Thug" not in "".join(vic.frames)

    await gm.press("More", gm.card("Ana"))
    await gm.press("Lift: Blessed", gm.dialog)
    await expect(badges).to_have_count(1)
    await gm.press("Effect", gm.dialog)
    await gm.press("5 rounds", gm.dialog.locator("[data-field=for]"))
    await gm.complete({"Effect": "Dazed"})
    await expect(badges.last).to_have_text("Dazed · 5 rounds")
    await gm.press("List")
    await expect(gm.page.get_by_role("heading", name="NPCs")).to_be_visible()

    await gm.press("Initiative", gm.table)
    await gm.press("NPCs", gm.dialog)
    await gm.complete({"Initiative": "1d6+40", "Roll for each": True})
    await vic.give("Initiative", {"Initiative": 35}, vic.table)
    await gm.press("List")
    await expect(rows.nth(len(THUGS))).to_have_accessible_name("Vic")
