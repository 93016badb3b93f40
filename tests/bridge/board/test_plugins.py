"""Rule modules and their options, and what a third party's plugin gets for free."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.bridge.board.page import PHONE
from tests.core.written import hit_locations

DREAD = '''
"""Dread mounts with every horror seen."""

from typing import Literal

from convalesce import (
    Action, Bar, Character, Plugin, Table, arg, command, component, hookimpl, options
)


@options
class Options:
    limit: int = arg("The most Dread that a mind can hold.", default=10)


@component("dread")
class Dread:
    points: int = 0


@command("witness", players=True)
class Witness:
    """See something that should not be."""

    character: Character = arg("Character")
    horror: Literal["corpse", "god"] = arg("What was seen")
    alone: bool = arg("With no one near", default=False)

    def run(self, table: Table) -> None:
        points = (5 if self.horror == "god" else 1) + self.alone
        self.character.update(Dread, points=self.character[Dread].points + points)


@hookimpl
def declare():
    return Plugin(title="Dread")


@hookimpl
def describe(table, character):
    yield Bar("dread", "Dread", character[Dread].points, table.options(Options).limit, burden=True)
    yield Action("Witness", "witness")
'''


@pytest.fixture
def server(terminal, tmp_path):
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins" / "dread.py").write_text(DREAD, encoding="utf-8")
    terminal.new("mixed")
    return terminal.serve(env={"CONVALESCE_CONFIG": str(tmp_path)})


async def test_a_third_partys_bar_command_and_option_appear(gm, visit, link_for):
    ana = await visit(await link_for("Ana"), PHONE)
    await gm.find_rule("dread")
    await gm.dialog.get_by_role("switch", name="Dread").check()
    await ana.shows("Ana", dread="0/10")
    await gm.fill({"The most Dread that a mind can hold.": 20})
    await gm.page.keyboard.press("Enter")
    await ana.shows("Ana", dread="0/20")
    await ana.give("Witness", {"God": True, "With no one near": True})
    await gm.shows("Ana", dread="6/20")
    await gm.dialog.get_by_role("switch", name="Dread").uncheck()
    await expect(ana.card("Ana")).not_to_contain_text("Dread")


async def test_a_refused_switch_or_option_says_why_in_place(gm):
    await gm.press("Rules")
    await gm.dialog.get_by_role("radio", name="Health ladder").check()
    blood = gm.dialog.get_by_role("switch", name="Blood")
    await blood.click()
    module = gm.dialog.locator(".module", has=gm.page.get_by_role("switch", name="Blood"))
    await expect(module.get_by_role("alert")).to_contain_text("required by “Torpor”")
    await expect(blood).to_be_checked()

    await gm.find_rule("Stress")
    relief = gm.dialog.locator("[data-field='conditions.stress_relief']")
    await relief.get_by_role("textbox").fill("lots")
    await gm.page.keyboard.press("Enter")
    await expect(relief.get_by_role("alert")).to_contain_text("lots")
    await expect(relief.get_by_role("textbox")).to_have_value("lots")


async def test_options_follow_changes_both_ways(gm, elsewhere):
    await gm.find_rule("closes a wound")
    await gm.fill({"Half": True})
    await expect(gm.log).to_contain_text("or half of it. Here: half.")
    await elsewhere.command("undo", {})
    heals_at = gm.dialog.locator("[data-field='major_wounds.heals_at']")
    await expect(heals_at.get_by_label("Maximum", exact=True)).to_be_checked()


@pytest.mark.slow
async def test_every_command_has_a_form_with_all_its_fields(visit, server, elsewhere):
    await elsewhere.command("plugins", {"action": "enable", "plugin": "dying"})
    gm = await visit(server.page)  # A page that was open would log that before it had the forms.
    for command in (await elsewhere.call("catalogue"))["commands"]:
        await gm.button("Commands").dispatch_event("click")
        await gm.dialog.locator(f"[data-command={command['name']}]").dispatch_event("click")
        fields = gm.page.locator("dialog[open] [data-field]")
        drawn = await fields.evaluate_all("all => all.map(field => field.dataset.field)")
        declared = {field["name"] for field in command["fields"]}
        assert declared <= set(drawn) <= declared | {"dice", "each"}


async def test_a_form_shows_a_field_of_several_choices(terminal, visit):
    folder = "--plugins-dir", Path(hit_locations.__file__).parent
    terminal.new("none")
    terminal.run("plugins", "enable", "hit_locations", *folder)
    terminal.run("add", "Ana", "--points", 20, *folder)
    gm = await visit(terminal.serve(*folder).page)
    await gm.press("Hit / heal", gm.card("Ana"))
    await gm.press("Other command…")
    await gm.page.keyboard.type("damage\n")
    await gm.complete({"Amount": 2, "Head": True, "Chest": True})
    await gm.shows("Ana", points="18/20", head="4/6", chest="6/8", abdomen="6/6")
