"""From a scenario's page to the recap, for each published game, with no sum done by hand."""

import re

import pytest
from playwright.async_api import expect

from convalesce_bridge.client import connect
from tests.bridge.board.page import PHONE
from tests.bridge.importing.test_blocks import EELS, WARDEN

SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 768}}
GAMES = {
    "cthulhu7": {
        "party": "Investigator\tHP\tCON\tSAN\nAna\t30\t99\t60\nBo\t12\t50\t50",
        "foe": "Husk\nSTR 60 CON 99 SIZ 90 HP 40\nArmor: 1-point bark.",
        "burst": ("5,4,5", "health", "29/40"),
        "hazard": "Burning",
    },
    "mothership1": {
        "party": "Name\tHealth\tBody\nAna\t30\t89\nBo\t12\t30",
        "foe": "Husk (C:55 Bite 2d10 DMG I:40 W:3(20))",
        "burst": ("9,9,9", "health", "13/20"),
        "hazard": {"Effect": "Bleeding", "Damage each time": 2},
    },
    "vampire20": {
        "party": "Name\tClan\tGeneration\nAna\tBrujah\t10th\nBo\tVentrue\t12th",
        "foe": "Husk\nClan: Gangrel\nGeneration: 9th\nPhysical: Strength 3, Stamina 4",
        "burst": ("1,2,1", "health_levels", "3/7"),
        "hazard": {"Effect": "Silver wire", "Damage each time": 1},
    },
}


async def paste(board, text):
    await board.page.evaluate(
        """text => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const pasted = new ClipboardEvent("paste", {clipboardData, bubbles: true});
            document.body.dispatchEvent(pasted);
        }""",
        text,
    )
    await expect(board.dialog.get_by_role("heading", name="What was read")).to_be_visible()


def draft(board, name):
    return board.dialog.get_by_role("region", name=name, exact=True)


async def order_is(board, *names):
    await expect(board.page.locator(".fight h3")).to_have_text(list(names))


async def pass_to(board, name):
    await board.press("Next")
    await expect(board.card(name)).to_have_attribute("aria-current", "true")


@pytest.mark.parametrize("preset", GAMES)
async def test_a_fight_from_the_page_to_the_recap(terminal, visit, preset):
    game = GAMES[preset]
    terminal.new(preset)
    gm = await visit(terminal.serve().page)
    for text in game["party"], game["foe"]:
        await paste(gm, text)
        await gm.complete({})
    await expect(gm.page.locator(".npcs h3")).to_have_text(["Husk"])

    await gm.press("Combat")
    await gm.give("Initiative", {"Ana": True, "Husk": True, "Initiative": 55}, gm.table)
    await gm.give("Initiative", {"Bo": True, "Initiative": 20}, gm.table)
    await gm.card("Husk").locator(".place").press("ArrowUp")
    await order_is(gm, "Husk", "Ana", "Bo")

    await pass_to(gm, "Ana")
    amounts, bar, left = game["burst"]
    await gm.hit(["Husk"], amounts)
    await gm.shows("Husk", **{bar: left})
    await gm.give("Effect", {"Effect": "Stunned", "How long": "1 round"}, gm.card("Husk"))
    await pass_to(gm, "Bo")
    await gm.press("Effect", gm.card("Ana"))
    if isinstance(hazard := game["hazard"], str):
        await gm.press(hazard, gm.dialog)
    else:
        await gm.complete(hazard)
        hazard = hazard["Effect"]

    await pass_to(gm, "Husk")
    await expect(gm.card("Husk")).to_contain_text("Stunned · 1 round")
    await pass_to(gm, "Ana")
    await expect(gm.card("Husk")).not_to_contain_text("Stunned")
    for name in "Bo", "Husk", "Ana":
        await pass_to(gm, name)
    await expect(gm.table).to_contain_text("Round3")
    await expect(gm.log.get_by_text(f"Suffers from {hazard}")).to_have_count(2)
    await gm.press(f"Lift: {hazard}", gm.card("Ana"))
    await gm.press("End combat")

    if preset == "vampire20":
        await gm.give("Mend", {"Levels": 2}, gm.card("Ana"))
    else:
        await gm.give("Downtime", {"Duration": "1 month"})
    await gm.shows("Ana", **{bar: "7/7" if preset == "vampire20" else "30/30"})
    await gm.press("Recap")
    await expect(gm.dialog.locator("textarea")).to_have_value(re.compile("Ana"))


@pytest.fixture
async def keeper(terminal):
    terminal.new("cthulhu7")
    server = terminal.serve()
    async with connect(server.socket, server.gm_token) as client:
        yield server, client


async def test_nothing_is_added_until_what_was_read_is_right(keeper, visit):
    gm = await visit(keeper[0].page)
    await paste(gm, f"{WARDEN}\n{EELS}\nMist\nCON 40 HP 10-12\n\nShade\nCON 40 HP 2D6")
    await expect(draft(gm, "THE LOCK WARDEN")).to_contain_text("11/11")
    await expect(draft(gm, "Reed Eels").get_by_label("How many")).to_have_value("3")
    assert await gm.accessibility_findings() == []
    await gm.submit()
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("Correct Mist")
    assert (await keeper[1].call("show"))["characters"] == []

    await gm.fill({"HP": 11}, draft(gm, "Mist"))
    await gm.fill({"Leave out": True}, draft(gm, "Shade"))
    await gm.fill({"How many": 2}, draft(gm, "Reed Eels"))
    await gm.fill({"Name": "The warden", "NPC": False}, draft(gm, "THE LOCK WARDEN"))
    await gm.complete({"Dodge": True})
    await expect(gm.page.locator(".party h3")).to_have_text(["The warden"])
    await expect(gm.page.locator(".npcs h3")).to_have_text(["Reed Eels 1", "Reed Eels 2", "Mist"])
    await expect(gm.card("The warden")).to_contain_text("Dodge25")
    await gm.page.keyboard.press("Control+z")
    await expect(gm.page.get_by_role("article")).to_have_count(0)


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_six_hurt_investigators_fit_a_small_laptop(keeper, visit, language):
    server, client = keeper
    sheet = {"health": 12, "physique": 99, "sanity": 60, "intelligence": 70, "luck": 50}
    await client.command("add", {"name": "Investigator", "count": 6, "magic_points": 12} | sheet)
    for name, args in ("damage", {"amount": 6}), ("sanity", {"loss": "2"}):
        await client.command(name, {"party": True} | args)
    gm = await visit(server.page, SMALL_LAPTOP, locale=language)
    for number in range(1, 7):
        await expect(gm.card(f"Investigator {number}")).to_be_in_viewport(ratio=1)
    await expect(gm.card("Investigator 1").locator(".actions button:visible")).to_have_count(3)


async def test_a_healer_acts_from_the_patients_card_on_their_own_phone(keeper, visit):
    _, client = keeper
    await client.command("add", {"name": "Ana", "health": 12, "physique": 50})
    await client.command("add", {"name": "Doc", "health": 12, "first_aid": 99})
    await client.command("set", {"characters": ["Doc"], "rolls": "table"})
    await client.command("damage", {"characters": ["Ana"], "amount": 3})
    doc = await visit((await client.call("invite", characters=["Doc"]))["page"], PHONE)
    await doc.give("First aid", {}, doc.card("Ana"))
    await doc.question("Doc").get_by_role("textbox").fill("30")
    await doc.press("Answer")
    await doc.shows("Ana", health="10/12")


async def test_the_order_is_changed_by_dragging_and_left_by_a_key_or_a_blank(keeper, visit):
    server, client = keeper
    await client.command("combat", {"action": "start"})
    for name, number in ("Ana", 70), ("Bo", 50), ("Cy", 30):
        await client.command("add", {"name": name, "health": 12})
        await client.command("initiative", {"characters": [name], "amount": number})
    gm = await visit(server.page)
    await gm.card("Cy").drag_to(gm.card("Bo"), target_position={"x": 100, "y": 2})
    await order_is(gm, "Ana", "Cy", "Bo")
    await gm.card("Bo").locator(".place").click()
    await gm.complete({"Initiative": "+50"})
    await order_is(gm, "Bo", "Ana", "Cy")
    await gm.card("Bo").locator(".place").press("Delete")
    await gm.card("Ana").locator(".place").click()
    await gm.complete({})
    await expect(gm.page.locator(".place")).to_have_text(["50", "—", "—"])


async def test_a_phone_counts_its_questions_and_can_leave_a_skip_to_the_campaign(keeper, visit):
    _, client = keeper
    await client.command("add", {"name": "Ana", "health": 40, "physique": 1, "luck": 50})
    await client.command("wound", {"character": "Ana"})
    await client.command("set", {"characters": ["Ana"], "rolls": "table", "health": 5})
    ana = await visit((await client.call("invite", characters=["Ana"]))["page"], PHONE)
    await ana.give("Check", {"Stat": "Luck"}, ana.card("Ana"))
    await client.command("advance", {"duration": "3w", "through": True})
    await expect(ana.page.get_by_text("2 questions are open")).to_be_in_viewport()
    await expect(ana.page.locator(".question").first).to_contain_text("Weekly roll")
    await ana.press("Roll all until the skip ends")
    await expect(ana.clock).to_have_text("Day 22")
    await expect(ana.page.locator(".question")).to_contain_text("Luck")


async def test_editing_and_renaming(keeper, visit):
    server, client = keeper
    await client.command("add", {"name": "Ana", "health": 12, "physique": 50, "armour": "1d6"})
    gm = await visit(server.page)
    await gm.press("Edit", gm.card("Ana"))
    await gm.fill({"CON": "", "Armour": ""})
    await gm.submit()
    await expect(gm.dialog.get_by_role("alert")).to_have_text("This cannot be left empty.")
    await gm.complete({"CON": 50})
    await expect(gm.card("Ana")).not_to_contain_text("Armour")
    await gm.press("Rename", gm.card("Ana"))
    await expect(gm.dialog.get_by_label("New name")).to_have_value("Ana")


async def test_a_link_works_again_once_a_removal_is_undone(keeper, visit):
    _, client = keeper
    await client.command("add", {"name": "Ana", "health": 12})
    ana = await visit((await client.call("invite", characters=["Ana"]))["page"], PHONE)
    await client.command("remove", {"characters": ["Ana"]})
    await expect(ana.page.get_by_text("This link does not work")).to_be_visible()
    await client.command("undo", {})
    await ana.shows("Ana", health="12/12")


async def test_typed_faces_outlive_a_wound_that_changes_their_pool(gm, elsewhere):
    await elsewhere.command("set", {"characters": ["Vic"], "rolls": "table"})
    await elsewhere.command("roll", {"character": "Vic", "size": 5})
    boxes = gm.question("Vic").get_by_role("textbox")
    await boxes.nth(1).fill("7")
    await elsewhere.command("damage", {"characters": ["Vic"], "amount": 2})
    await expect(boxes).to_have_count(4)
    await expect(boxes.nth(1)).to_have_value("7")
