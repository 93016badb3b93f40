"""The module's check of itself: it passes on the stand-in, and fails where that is broken."""

import re

import pytest

from tests.bridge.foundry.samples import HOUSE_PATHS, house_hero, investigator, marine, vampire
from tests.soak import PATIENCE

GAMES = {
    "CoC7": ("cthulhu7", investigator(hp=None, con=None, siz=None)),
    "mosh": ("mothership1", marine(health=None)),
    "worldofdarkness": ("vampire20", vampire()),
}
OF_THE_ENGINE = ["An upload", "The engine"]
_EDIT_UPDATES = """const { update } = Actor.prototype;
    Actor.prototype.update = function (values, options = {}) { %s };"""
BREAKAGES = {
    "A new actor": "foundry.utils.fromUuidSync = () => null",
    "A blow in Convalesce": _EDIT_UPDATES % "return update.call(this, values)",
    "An undo": _EDIT_UPDATES
    % "return values['system.health.value'] === 10 || update.call(this, values, options)",
    "An unlinked token": _EDIT_UPDATES
    % """return Promise.all([this, this.token?.baseActor].map(
        (each) => each && update.call(each, values, options)))""",
    "A blow on the sheet": _EDIT_UPDATES
    % "return update.call(this, values, this.isToken ? options : {convalesce: true})",
    "A new round": "world.mute = 'updateCombat'",
    "An effect's icon": "Actor.prototype.createEmbeddedDocuments = async () => []",
    "A chat card": "world.mute = 'renderChatMessageHTML'",
    "A dialog": "window.FormData = class extends Array { constructor() { super() } }",
    "The world's time": "world.calendar.hoursPerDay = 0",
    "The scratch": "Scene.prototype.delete = async () => { throw new Error('Ana of standin, at "
    "http://parish.test/x, in The Sunken Parish') }",
}


def check(table, *, hurries=False):
    """The report. To hurry is to end the waits for what will never come."""
    gm = table.gm
    gm.frame.locator(".convalesce-status").click()
    gm.reply(press="Check this world")
    report = gm.frame.locator(".convalesce-report")
    while hurries and not report.count():
        gm.do("hurry()")
    return report.input_value(timeout=10_000 * PATIENCE)


def lines(report, verdict):
    """The first words of what each line with this verdict expected."""
    known = "|".join([*BREAKAGES, *OF_THE_ENGINE])
    return re.findall(rf"^\[{verdict}\] ({known})", report, re.MULTILINE)


def all_that_the_world_has(table):
    parts = "actors", "made", "messages", "time", "combats", "activeScene", "settings"
    return [*map(table.world, parts), table.show()["revision"]]


@pytest.fixture
def table(sit_down):
    table = sit_down("mosh", "mothership1")
    table.add(marine())
    table.gm.do("world.blank = args[0]", marine(health=None))
    return table


@pytest.mark.parametrize("system", GAMES)
def test_it_passes_and_leaves_the_world_and_the_campaign_as_they_were(play, request, system):
    preset, blank = GAMES[system]
    table = play(system, preset)
    if "real" not in request.node.name:
        table.gm.do("world.blank = args[0]", blank)
    table.gm.do("await setRound(3)")
    before = all_that_the_world_has(table)
    for _ in range(2):
        report = check(table)
        assert lines(report, "passed") == list(BREAKAGES), report
        assert lines(report, "not tried") == OF_THE_ENGINE
        table.gm.reply(press="Close")
        assert all_that_the_world_has(table) == before
    assert re.match(rf"Foundry 14.360, {system} [\d.]+\nconvalesce 1", report)


def test_a_mapped_system_is_checked_with_its_mapping(sit_down):
    table = sit_down("maison", "d100")
    table.add(hero := house_hero(), link=False)
    assert "A new actor" in lines(check(table), "not tried")
    table.gm.reply(press="Close")
    table.gm.frame.locator(".convalesce-status").click()
    table.gm.reply(press="Map the sheet's fields")
    table.gm.reply()
    paths = {"Maximum Health": HOUSE_PATHS["max_health"]}
    table.gm.dialogs.get_by_label("Health", exact=True).select_option(HOUSE_PATHS["health"])
    table.gm.reply(paths, press="Save")
    table.gm.do("world.blank = args[0]", hero)
    assert lines(check(table), "passed") == list(BREAKAGES)


@pytest.mark.slow
@pytest.mark.parametrize("line", BREAKAGES)
def test_each_broken_assumption_fails_its_own_line(table, line):
    table.gm.do(BREAKAGES[line], wait=False)
    report = check(table, hurries=True)
    assert lines(report, "FAILED")[0] == line, report
    assert table.gm.dialogs.get_by_role("listitem").count() == len(lines(report, "FAILED"))
    assert not re.search(f"Ana|standin|Sunken|parish|{table.server.gm_token}", report)
    left = [each["kind"] for each in table.world("made")], list(table.world("actors"))
    assert left == (["Scene"] if line == "The scratch" else [], ["Actor.a1", *left[1][1:]])
    assert len([uuid for uuid in left[1] if uuid.startswith("Actor")]) == 1


@pytest.mark.slow
def test_what_a_closed_tab_left_is_removed_at_the_next_start(table):
    before = all_that_the_world_has(table)
    table.gm.do("world.mute = 'updateCombat'")
    table.gm.frame.locator(".convalesce-status").click()
    table.gm.reply(press="Check this world")
    assert len(table.world("made")) == 2
    table.leave("gm")
    table.gm = table.join("gm2")
    assert all_that_the_world_has(table) == before


@pytest.mark.slow
def test_it_is_offered_once_for_each_version(table):
    offered = []
    for version in "14.361", "14.361", "15.1":
        table.gm.do("Object.assign(world, {unchecked: true, version: args[0]})", version)
        table.leave("gm")
        table.gm = table.join("gm")
        offered.append(f"not been checked with Foundry {version}" in table.gm.text("dialog"))
    assert offered == [True, False, True]
    table.gm.reply(press="Check this world")
    assert "Failed: 0" in table.gm.text("dialog")
