"""Looking after characters, players and files."""

import json

import pytest
import segno
from playwright.async_api import expect

from tests.bridge.board.page import PHONE

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const settings = {dataTransfer, bubbles: true, cancelable: true};
    document.querySelector("main").dispatchEvent(new DragEvent("drop", settings));
}"""

ACTOR = {
    "name": "Harvey",
    "type": "character",
    "_stats": {"systemId": "CoC7"},
    "system": {
        "attribs": {"hp": {"value": 8, "max": 11}},
        "characteristics": {"con": {"value": 55}, "siz": {"value": 55}},
    },
}


async def from_sheet(gm, name, command, values):
    await gm.press("More", gm.card(name))
    await gm.give(command, values, gm.dialog)


async def test_a_character_is_edited_shelved_and_removed(gm):
    await from_sheet(gm, "Ana", "Edit", {"Maximum Health": 15, "Health": 14})
    await from_sheet(gm, "Ana", "Rename", {"New name": "Anna"})
    await gm.shows("Anna", health="14/15")
    await from_sheet(gm, "Anna", "Shelve", {})
    await expect(gm.page.locator(".shelved").get_by_role("article")).to_have_accessible_name("Anna")
    await from_sheet(gm, "Anna", "Bring back", {})
    await from_sheet(gm, "Anna", "Remove", {})
    await expect(gm.card("Anna")).to_have_count(0)


async def test_a_taken_name_is_refused_at_its_field(gm):
    await gm.press("Add")
    await gm.fill({"Name": "ANA", "Maximum Health": 9, "Physique": 30})
    await gm.submit()
    refusal = gm.dialog.locator("[data-field=name]").get_by_role("alert")
    await expect(refusal).to_contain_text("Ana")
    await gm.complete({"Name": "Bo"})
    await gm.shows("Bo", health="9/9")


async def test_orders_go_to_several_targets_and_can_be_lifted(gm):
    await gm.press("Hit / heal", gm.card("Ana"))
    await gm.press("Whole party")
    await gm.press("Other command…")
    await gm.page.keyboard.type("care orders\n")
    mending = "Mend each night, keeping this much blood"
    await gm.complete({"Rest": "Full", mending: 3})
    await expect(gm.card("Ana")).to_contain_text("Rest: full")
    await gm.give(f"Rest: full · {mending}: 3", {mending: ""})
    await expect(gm.card("Vic")).not_to_contain_text(mending)


async def test_an_invitation_has_the_qr_code_of_its_link_and_a_warning(gm):
    await gm.press("Players")
    await expect(gm.dialog.get_by_role("heading", level=3)).to_have_text(
        ["Ana", "Vic", "Spectators"]
    )
    await gm.dialog.get_by_role("button", name="Invite").first.click()
    link = await gm.dialog.get_by_label("Link", exact=True).input_value()
    squares = await gm.dialog.get_by_role("img").locator("path").get_attribute("d")
    assert squares == "".join(
        f"M{x} {y}h1v1h-1z"
        for y, row in enumerate(segno.make_qr(link, error="m").matrix_iter())
        for x, dark in enumerate(row)
        if dark
    )
    await expect(gm.dialog).to_contain_text("this computer only")


@pytest.mark.slow
async def test_a_player_sees_their_own_characters_first(gm, visit, link_for):
    vic = await visit(await link_for("Vic"), PHONE)
    await expect(vic.page.get_by_role("heading", level=3)).to_have_text(["Vic", "Ana"])
    await expect(vic.card("Ana").get_by_role("button")).to_have_count(0)

    await gm.press("Players")
    await gm.dialog.get_by_text("One link for several characters").click()
    await gm.fill({"Ana": True, "Vic": True})
    await gm.submit()
    both = await visit(await gm.dialog.get_by_label("Link", exact=True).input_value(), PHONE)
    await expect(both.page.locator(".own").get_by_role("article")).to_have_count(2)


@pytest.mark.slow
async def test_every_live_link_is_listed_and_revoked_alone(gm, elsewhere):
    async def live():
        return [link["names"] for link in (await elsewhere.call("invitations"))["invitations"]]

    for names in ["Ana"], ["Vic"], ["Ana", "Vic"]:
        shared = await elsewhere.call("invite", characters=names)
    await gm.press("Players")
    rows = gm.dialog.get_by_role("listitem").filter(has_not_text="Spectators")
    await expect(rows.get_by_role("heading")).to_have_text(["Ana", "Vic", "Ana, Vic"])
    await elsewhere.command("set", {"characters": ["Ana"], "npc": True})
    await expect(rows.get_by_role("heading")).to_have_text(["Vic", "Ana", "Ana, Vic"])
    await expect(rows.nth(1)).to_contain_text("now an NPC")
    await gm.press("Revoke", rows.nth(1))
    await expect(gm.dialog).to_contain_text("Whoever uses this link loses Ana at once.")
    await gm.submit()
    await expect(rows.get_by_role("heading")).to_have_text(["Vic", "Ana, Vic"])
    assert await live() == [["Vic"], ["Ana", "Vic"]]
    await gm.press("Show link", rows.last)
    await expect(gm.dialog.get_by_label("Link", exact=True)).to_have_value(shared["page"])


async def test_a_dropped_actor_is_imported_and_a_bad_file_refused(gm):
    await gm.page.evaluate(DROP, ["notes.json", "{ oops"])
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("notes.json")
    await gm.page.evaluate(DROP, ["harvey.json", json.dumps(ACTOR)])
    await gm.shows("Harvey", health="8/11")
    await expect(gm.dialog).to_have_count(0)


@pytest.mark.slow
async def test_a_saved_campaign_can_be_imported_into_another(gm, visit, terminal, tmp_path):
    await gm.hit(["Ana"], 3)
    await gm.press("Files")
    async with gm.page.expect_download() as download:
        await gm.press("Save the campaign")
    await (await download.value).save_as(tmp_path / "saved.json")

    other = await visit(terminal.serve(terminal.new("d100", file="other.campaign")).page)
    await other.press("Import files")
    await other.dialog.locator("[type=file]").set_input_files(tmp_path / "saved.json")
    await other.complete({})
    await other.shows("Ana", health="9/12")
    await other.shows("Vic", blood="10/10")
    await expect(other.log).to_contain_text("Takes 3 damage")


@pytest.mark.slow
async def test_a_saved_preset_loads_and_other_files_are_read_or_named(
    gm, elsewhere, terminal, tmp_path
):
    async def pick(file):
        await gm.dialog.locator("[type=file]").set_input_files(file)
        await gm.submit()

    await gm.press("Files")
    async with gm.page.expect_download() as download:
        await gm.press("Save the rules as a preset")
    await (await download.value).save_as(tmp_path / "rules.toml")
    await elsewhere.command("plugins", {"action": "disable", "plugin": "conditions"})
    await expect(gm.card("Ana")).not_to_contain_text("Stress")
    await pick(terminal.new("d100", file="idle.campaign"))  # No server writes to this one.
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("idle.campaign is a database")
    await pick(tmp_path / "rules.toml")
    await expect(gm.dialog).to_contain_text("It switches on: Conditions")
    await gm.press("Import")
    await gm.shows("Ana", stress="0")

    await gm.page.evaluate(DROP, ["party.csv", "Name;HP;Physique;Hat\nBo;9;30;bowler\n"])
    await gm.press("Import 1 character")
    await gm.shows("Bo", health="9/9")
    await expect(gm.outcome).to_contain_text("Hat")


@pytest.mark.slow
async def test_a_file_that_is_gone_since_it_was_chosen_is_explained(gm, tmp_path):
    party = tmp_path / "party.csv"
    party.write_text("Name;HP;Physique\nBo;9;30\n", encoding="utf-8")
    await gm.press("Files")
    await gm.dialog.locator("[type=file]").set_input_files(party)
    party.unlink()
    await gm.submit()
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("party.csv has changed or moved")
