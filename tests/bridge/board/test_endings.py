"""Whatever replaces or ends something says exactly what, first."""

import json

from playwright.async_api import expect

from tests.soak import long_run


async def import_file(gm, file):
    await gm.press("Files")
    await gm.dialog.locator("[type=file]").set_input_files(file)
    await gm.dialog.get_by_role("checkbox").check()
    await gm.submit()


@long_run
async def test_an_export_replaces_nothing_until_its_cost_is_agreed(
    gm, elsewhere, link_for, tmp_path
):
    export = tmp_path / "old.json"
    # More than a message of the socket may hold.
    export.write_text(json.dumps((await elsewhere.call("export"))["export"]) + " " * 40 * 2**20)
    await elsewhere.command("damage", {"characters": ["Ana"], "amount": 3})
    await link_for("Ana")
    losses = gm.dialog.get_by_role("listitem")

    await import_file(gm, export)
    await expect(losses).to_contain_text(
        ["old.json replaces this whole campaign", "Ana, Vic, Ghast", "end for good: Ana."]
    )
    await gm.press("Cancel")
    await gm.shows("Ana", health="9/12")
    assert len((await elsewhere.call("invitations"))["invitations"]) == 1

    await import_file(gm, export)
    await expect(losses.first).to_be_visible()
    await link_for("Vic")
    await gm.press("Replace")
    await expect(losses).to_contain_text(["end for good: Ana, Vic."])
    await gm.press("Replace")
    await gm.shows("Ana", health="12/12")
    await expect(gm.dialog).to_have_count(0)


@long_run
async def test_a_shared_link_is_revoked_only_after_naming_all_who_lose_it(gm, elsewhere):
    await elsewhere.call("invite", characters=["Ana", "Vic"])
    await gm.press("Players")
    await gm.press("Revoke")
    await expect(gm.dialog).to_contain_text("Whoever uses this link loses Ana, Vic at once.")
    await gm.press("Cancel")
    await expect(gm.button("Show link")).to_be_visible()
    assert len((await elsewhere.call("invitations"))["invitations"]) == 1


@long_run
async def test_a_rest_says_that_it_ends_the_combat_and_the_halted_skip(gm, elsewhere):
    await gm.press("Rest")
    await expect(gm.dialog.locator(".caution")).to_have_count(0)
    assert (await elsewhere.command("advance", {"duration": "3w"}))["result"]["halted"]
    await elsewhere.command("combat", {"action": "start"})
    await expect(gm.dialog.locator(".caution")).to_contain_text(
        ["This abandons the skip that halted", "This ends the combat."]
    )
