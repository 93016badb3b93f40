"""An evening for each family of rules, through the page alone, with a GM and a player."""

import pytest
from playwright.async_api import expect

from tests.bridge.board.page import PHONE


async def answer(board, name, *faces):
    boxes = board.question(name).get_by_role("textbox")
    await expect(boxes).to_have_count(len(faces))
    for number, face in enumerate(faces):
        await boxes.nth(number).fill(str(face))
    await board.page.keyboard.press("Enter")


async def let_roll_own_dice(gm, players="Players", label="Rolls their own dice"):
    await gm.press(players)
    await gm.fill({label: True})
    await gm.close()


async def test_a_d100_evening(terminal, visit):
    terminal.new("d100")
    gm = await visit(terminal.serve().page)
    await expect(gm.page.get_by_text("Add your characters")).to_be_visible()
    await gm.give("Add the first character", {"Name": "Ana", "Maximum Health": 20, "Physique": 40})
    thugs = {"An NPC, hidden from players": True, "How many, numbered": 2}
    await gm.give("Add", {"Name": "Thug", "Maximum Health": 9, "Physique": 30} | thugs)
    await let_roll_own_dice(gm)
    ana = await visit(await gm.invite("Ana"), PHONE)

    await gm.hit(["Thug 1", "Thug 2"], 3)
    await gm.shows("Thug 1", health="6/9")
    await gm.shows("Thug 2", health="6/9")
    await gm.hit(["Ana"], 16)
    await ana.shows("Ana", health="4/20")
    await expect(ana.card("Ana")).to_contain_text("1 major wound")
    await expect(ana.card("Ana")).to_contain_text("Day 8 Weekly roll for a major wound")
    await expect(ana.page.get_by_role("article")).to_have_count(1)

    await gm.give("Skip", {"Duration": "2 weeks"})
    await expect(gm.question("Ana")).to_contain_text("Physique 40")
    await answer(ana, "Ana", 66)
    halt = gm.page.locator(".halt")
    await expect(halt).to_contain_text("Choose a lasting injury that fits")
    await expect(halt).to_contain_text("16 damage on day 1")
    await gm.give("Name the injury", {"The injury": "a limp"}, halt)
    await expect(ana.card("Ana")).to_contain_text("Lasting injury: a limp")

    await gm.give("Care orders", {"Medical care": True}, gm.card("Ana"))
    await expect(ana.card("Ana")).to_contain_text("Medical care")
    await gm.press("Go on")
    await answer(ana, "Ana", 12, 58)
    await expect(ana.page.get_by_label("Your roll")).to_be_focused()
    await expect(ana.question("Ana")).to_contain_text("1d3")
    await ana.page.keyboard.type("3\n")
    await gm.shows("Ana", health="7/20")
    await expect(ana.clock).to_have_text("Day 15")
    await expect(gm.log.locator("li", has_text="12, 58").locator(".die").nth(1)).to_have_text("58")

    await gm.give("Afflict", {"Condition": "Fever"}, gm.card("Ana"))
    await expect(ana.card("Ana")).to_contain_text("Fever")
    await gm.press("Cure: Fever", gm.card("Ana"))
    await expect(ana.card("Ana")).not_to_contain_text("Fever")
    await gm.close()  # The card had no room for that button.

    await gm.give("Rest", {})
    await ana.press("Roll for me")
    await expect(gm.clock).to_have_text("Day 15, 08:00")
    await expect(gm.question("Ana")).to_have_count(0)
    await gm.press("Downtime")
    await gm.press("1 day", gm.dialog)
    await gm.complete({"Rest": "None"})
    await expect(ana.clock).to_have_text("Day 16, 08:00")


@pytest.mark.slow
async def test_a_vampire_evening(terminal, visit):
    terminal.new("vampire")
    gm = await visit(terminal.serve().page)
    await gm.give("Add", {"Name": "Vic", "Nature": "Vampire", "Stamina": 3, "Blood": 4})
    await gm.give("Add", {"Name": "Mia", "Nature": "Mortal"})
    vic = await visit(await gm.invite("Vic"), PHONE)

    await gm.press("Combat")
    await expect(vic.page.get_by_text("In combat")).to_be_visible()
    await gm.hit(["Vic"], 1, {"Aggravated": True})
    await gm.card("Vic").get_by_role("heading").click()
    await gm.dock.get_by_text("More options").click()
    await gm.fill({"Amount": 5, "Roll soak": True, "Dice rolled at the table": "8 6 2"}, gm.dock)
    await gm.press("Hit")
    await vic.shows("Vic", health_levels="3/7")
    await expect(vic.card("Vic").locator(".track li").first).to_have_text("Bruised: aggravated")
    await expect(vic.card("Vic").locator(".track li").nth(3)).to_have_text("Wounded: lethal")
    await expect(vic.card("Vic").locator(".details")).to_contain_text("Dice penalty−2")

    await vic.press("Dice pool")
    await vic.fill({"Dice before wounds": 6})
    await vic.submit()
    await expect(vic.dialog.get_by_role("status")).to_contain_text("4 dice")
    await vic.close()
    await vic.press("Spend Willpower")
    await gm.shows("Vic", willpower="4/5")
    await vic.give("Roll", {"Dice before wounds": 6})
    await expect(gm.log.locator("li", has_text="a pool of").locator(".die")).to_have_count(6)
    await vic.give("Mend", {"Levels": 1})
    await gm.shows("Vic", health_levels="4/7", blood="3/10")
    await gm.press("End turn")
    await vic.give("Spend blood", {"Blood points": 1})
    await gm.press("End combat")

    await gm.give("Feed", {"Blood points": 1, "The vessel": "Mia"}, gm.card("Vic"))
    await vic.shows("Mia", health_levels="6/7")
    await gm.give("Skip", {"Duration": "2w"})
    await expect(gm.page.locator(".halt")).to_contain_text("Vic")
    await gm.shows("Vic", blood="0/10")
    await gm.press("Go on to the end")
    await expect(vic.card("Vic")).to_contain_text("Torpor")
    await gm.press("Wake", gm.card("Vic"))
    await expect(vic.card("Vic")).not_to_contain_text("Torpor")


@pytest.mark.slow
async def test_a_cthulhu_evening_in_french(terminal, visit):
    terminal.new("cthulhu", "--lang", "fr")
    gm = await visit(terminal.serve().page)
    await gm.press("Ajouter")
    for field, value in {"name": "Éloïse", "health": "10", "physique": "50"}.items():
        await gm.dialog.locator(f"[data-field={field}] input").fill(value)
    await gm.complete({})
    await let_roll_own_dice(gm, "Joueurs", "Lance ses propres dés")
    await gm.press("Joueurs")
    await gm.button("Inviter").first.click()
    player = await visit(await gm.dialog.get_by_label("Lien", exact=True).input_value(), PHONE)
    await gm.close()

    await gm.hit(["Éloïse"], 6)
    await expect(player.question("Éloïse")).to_contain_text("Éloïse lance 1d100")
    await answer(player, "Éloïse", 20)
    await expect(gm.question("Éloïse")).to_have_count(0)
    await gm.hit(["Éloïse"], 4)
    await player.shows("Éloïse", health="0/10")
    await gm.press("Repos")
    await gm.submit()
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("Éloïse agonise")
    await gm.close()

    await gm.press("Fin du tour")
    await expect(gm.clock).to_contain_text("00:00:03")
    await gm.press("Fin du tour")
    await answer(player, "Éloïse", 99)
    await expect(player.card("Éloïse").locator(".badges")).to_contain_text("Mort")
    await gm.press("Plus")
    await gm.give("Ramener à la vie", {})
    await expect(gm.button("Coup / soin")).to_be_visible()


@pytest.mark.slow
async def test_a_healer_treats_another_from_their_phone(terminal, visit):
    terminal.new("cthulhu7")
    terminal.run("add", "Ana", "--hp", 12, "--con", 50)
    terminal.run("add", "Doc", "--hp", 10, "--con", 50, "--first-aid", 70)
    terminal.run("set", "Doc", "rolls=table")
    terminal.run("damage", "Ana", 3)
    gm = await visit(terminal.serve().page)
    doc = await visit(await gm.invite("Doc"), PHONE)
    await doc.give("Give first aid", {"Character": "Ana"})
    await answer(doc, "Doc", "00")
    await expect(gm.log.locator(".die").first).to_have_text("100")
    await gm.press("Take back a player’s command")
    await gm.press("Take back")
    await answer(doc, "Doc", 12)
    await doc.shows("Ana", health="10/12")
