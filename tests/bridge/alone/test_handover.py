"""Who runs the engine, and what becomes of the browser's copy and the world's."""

import random

import pytest
from playwright.sync_api import expect

from convalesce_bridge.campaign.campaign import Campaign
from tests.bridge.alone.table import CONNECTED, PATIENCE, act, await_status
from tests.bridge.foundry.samples import marine
from tests.bridge.foundry.test_self_check import OF_THE_ENGINE, check, lines
from tests.support import built_in

pytestmark = pytest.mark.slow

HEALTH = "system.health.value"
STANDING_BY, PARTED = "Convalesce: standing by", "Convalesce: two copies"


@pytest.fixture
def table(sit_down):
    table = sit_down("mothershiprpg", "mothership")
    table.ana = table.add(marine())
    table.await_save(table.gm)
    return table


def recruit(table, name):
    """A change that no sheet holds, so only the campaign's copy can carry it."""
    table.run("add", name=name, health=10)


def names(table):
    return [card["name"] for card in table.show()["characters"]]


def return_as(table, user, **options):
    """The seat names a tab that is gone, so the newcomer waits for its silence."""
    tab = table.join(user, **options)
    tab.do("hurry()")
    return tab


def test_only_the_active_gm_loads_the_engine_and_the_others_act_through_it(table):
    second, alice = table.join("gm2"), table.join("alice")
    assert (table.world("engines"), second.status) == (["gm"], STANDING_BY)
    second.do("openSheet(actor(args[0]))", table.ana)
    assert ("Ana" in second.text("#sheet"), "not paired" in second.text("#sheet")) == (True, False)
    second.edit(table.ana, {HEALTH: 8})
    alice.edit(table.ana, {HEALTH: 7})
    assert (table.facts("Ana", "health"), len(table.log("damage"))) == (7, 2)


def test_a_second_gm_takes_over_and_hands_back_with_nothing_lost(table):
    second = table.join("gm2")
    recruit(table, "Bo")
    table.await_save(table.gm)
    table.leave("gm")
    assert (second.status, names(table)) == (CONNECTED, ["Ana", "Bo"])
    recruit(table, "Cy")  # It is not in the world yet: the handover must put it there.
    first = table.join("gm")
    await_status(first, CONNECTED)
    assert (second.status, names(table)) == (STANDING_BY, ["Ana", "Bo", "Cy"])
    assert (first.dialogs.count(), table.shelf["aside"]) == (0, [])
    first.edit(table.ana, {HEALTH: 6})
    table.run("undo")
    table.run("undo")
    assert (table.stored(table.ana, HEALTH), names(table)) == (10, ["Ana", "Bo"])


def test_what_the_world_missed_reaches_it_when_the_same_browser_returns(table):
    recruit(table, "Bo")
    table.leave("gm")
    gm = return_as(table, "gm")
    table.await_save(gm)
    assert table.facts_in(table.shelf["copy"], "Bo")["health"] == 10
    assert (gm.dialogs.count(), table.shelf["aside"]) == (0, [])


@pytest.mark.parametrize(
    ("chosen", "kept", "aside"), [("The world's", "Cy", "Bo"), ("This browser's", "Bo", "Cy")]
)
def test_copies_that_parted_wait_for_the_gm_and_the_other_is_kept(table, chosen, kept, aside):
    second = table.join("gm2")
    recruit(table, "Bo")
    table.leave("gm")
    recruit(table, "Cy")  # Both copies are now at the same revision.
    first = table.join("gm")
    await_status(first, PARTED)
    before = table.shelf
    assert "last played by gm2" in first.text("dialog")
    first.reply(press="×")
    first.do("hurry()")
    assert (first.status, table.shelf) == (PARTED, before)
    first.do("openSheet(actor(args[0]))", table.ana)
    assert "two copies" in first.text("#sheet")

    act(first, "Choose a copy")
    table.choose(first, chosen)
    assert (first.status, names(table)) == (CONNECTED, ["Ana", kept])
    assert [table.facts_in(copy, aside)["health"] for copy in table.shelf["aside"]] == [10]
    table.leave("gm")
    assert (second.status, names(table)) == (CONNECTED, ["Ana", kept])

    act(second, "Copies set aside")
    second.reply(press="Play it")
    table.page.wait_for_function("world.settings['convalesce.shelf'].aside.length === 2")
    table.settle()
    assert names(table) == ["Ana", aside]
    assert table.facts_in(table.shelf["aside"][1], kept)["health"] == 10


def test_the_next_gms_copy_catches_up_with_the_sheets(table):
    second = table.join("gm2")
    table.gm.edit(table.ana, {HEALTH: 8})
    table.leave("gm")
    assert table.facts_in(table.shelf["copy"], "Ana")["health"] == 10
    assert (second.status, table.facts("Ana", "health")) == (CONNECTED, 8)


def test_a_restored_backup_of_the_world_is_not_overwritten_by_the_browser(table):
    backup = table.world("settings")
    saved = {path: path.read_bytes() for path in (table.folder / "prefix").rglob("*.txt")}
    recruit(table, "Bo")
    table.await_save(table.gm)
    table.leave("gm")
    table.page.evaluate("settings => { world.settings = settings }", backup)
    for path, data in saved.items():
        path.write_bytes(data)
    gm = return_as(table, "gm")
    assert gm.status == PARTED
    table.choose(gm, "The world's")
    assert names(table) == ["Ana"]
    assert table.facts_in(table.shelf["aside"][0], "Bo")["health"] == 10


@pytest.mark.parametrize("browser", ["gm", "laptop"])
def test_a_second_tab_stands_by_until_it_is_told_to_play_or_the_first_closes(table, browser):
    other = table.join("gm", tab="other", browser=browser)
    other.do("hurry()")
    assert (other.status, table.world("engines")) == (STANDING_BY, ["gm"])
    recruit(table, "Bo")
    act(other, "Play in this tab")
    await_status(other, CONNECTED)
    assert (table.gm.status, names(table)) == (STANDING_BY, ["Ana", "Bo"])
    table.leave("other")
    await_status(table.gm, CONNECTED)
    assert names(table) == ["Ana", "Bo"]


def test_a_short_drop_of_foundrys_socket_stops_neither_the_engine_nor_the_board(table):
    table.gm.click("Open the board")
    table.gm.do("Hooks.callAll('socket disconnect')")
    recruit(table, "Bo")
    table.gm.do("Hooks.callAll('socket connect')")
    table.gm.do("hurry()")
    assert (table.gm.status, table.world("engines")) == (CONNECTED, ["gm"])
    assert table.gm.frame.locator("#convalesce-board").count() == 1
    table.gm.edit(table.ana, {HEALTH: 8})
    assert table.facts("Ana", "health") == 8


def test_a_link_that_never_reached_the_world_is_not_lost_in_silence(table):
    table.gm.do("world.refusesUploads = true")
    table.gm.frame.locator("summary").click()
    table.gm.click("Unlink", "#sheet")
    table.leave("gm")
    other = table.join("gm2")
    other.do("world.refusesUploads = false")
    recruit(table, "Bo")
    table.await_save(other)
    table.leave("gm2")
    await_status(table.join("gm"), PARTED)


def test_the_self_check_tries_the_upload_and_the_worker(table):
    table.gm.do("world.blank = args[0]", marine(health=None))
    assert lines(check(table), "passed")[-3:-1] == OF_THE_ENGINE
    table.gm.reply(press="Close")
    table.gm.do("Object.assign(world, {refusesUploads: true, refusesWorkers: true})")
    assert lines(check(table), "FAILED") == OF_THE_ENGINE


def test_a_tab_that_is_cut_off_from_foundry_stops_until_it_is_back(table):
    recruit(table, "Bo")
    table.gm.do("Hooks.callAll('socket disconnect'); hurry()")
    assert (table.gm.status, table.world("sockets.size")) == (STANDING_BY, 0)
    table.gm.do("Hooks.callAll('socket connect')")
    table.gm.do("hurry()")
    assert (table.gm.status, names(table)) == (CONNECTED, ["Ana", "Bo"])


def test_a_refused_upload_is_shown_until_one_succeeds(table):
    table.gm.do("world.refusesUploads = true")
    recruit(table, "Bo")
    table.gm.do("hurry()")
    await_status(table.gm, "Convalesce: not saved in the world")
    assert "may upload files" in table.gm.notices
    table.gm.edit(table.ana, {HEALTH: 8})
    table.gm.do("world.refusesUploads = false")
    table.await_save(table.gm)
    await_status(table.gm, CONNECTED)
    assert table.facts_in(table.shelf["copy"], "Ana")["health"] == 8


def test_a_damaged_file_in_the_world_stops_a_newcomer_and_not_its_author(table):
    table.leave("gm")
    file = table.path_of(table.shelf["copy"])
    file.write_bytes(file.read_bytes()[:-40])
    second = table.join("gm2")
    assert (second.status, "missing or damaged" in second.notices) == ("Convalesce: stopped", True)
    first = table.join("gm")
    await_status(first, CONNECTED)
    table.page.wait_for_function(
        "path => (frames.gm.hurry(), world.settings['convalesce.shelf'].copy.path !== path)",
        arg=table.shelf["copy"]["path"],
    )
    table.leave("gm")
    assert (second.status, names(table)) == (CONNECTED, ["Ana"])


def files_of(table):
    return {path: path.read_bytes() for path in (table.folder / "prefix").rglob("*.txt")}


def test_no_file_of_the_world_is_ever_written_again(table):
    for name in "Bo", "Cy", "Di":
        before = files_of(table)
        recruit(table, name)
        table.await_save(table.gm)
        assert before.items() < files_of(table).items()


def save_then_serve_an_older_file(table, *, with_digest):
    """As a cache would. Returns the right contents."""
    stale = table.path_of(table.shelf["copy"]).read_bytes()
    recruit(table, "Bo")
    table.await_save(table.gm)
    table.leave("gm")
    file = table.path_of(table.shelf["copy"])
    right = file.read_bytes()
    file.write_bytes(stale)
    if not with_digest:
        table.page.evaluate("delete world.settings['convalesce.shelf'].copy.digest")
    return right


@pytest.mark.parametrize("with_digest", [True, False])
def test_a_stale_file_is_neither_played_nor_published(table, with_digest):
    right = save_then_serve_an_older_file(table, with_digest=with_digest)
    before = table.shelf
    second = table.join("gm2")
    assert (second.status, "not the one" in second.notices) == ("Convalesce: stopped", True)
    assert table.shelf == before
    table.path_of(before["copy"]).write_bytes(right)
    act(second, "Try again")
    await_status(second, CONNECTED)
    assert names(table) == ["Ana", "Bo"]


def test_a_copy_that_the_worlds_does_not_hold_is_set_aside_whatever_the_records_say(table):
    """Release 1.1.0 could publish a stale file as the successor of a later one."""
    stale = table.shelf["copy"]
    recruit(table, "Bo")
    table.await_save(table.gm)
    table.leave("gm")
    table.page.evaluate(
        """(copy) => {
          const shelf = world.settings["convalesce.shelf"];
          Object.assign(shelf, { copy, line: { ...shelf.line, other: 1 } });
        }""",
        stale,
    )
    gm = return_as(table, "gm")
    await_status(gm, CONNECTED)
    assert names(table) == ["Ana"]
    assert [table.facts_in(copy, "Bo")["health"] for copy in table.shelf["aside"]] == [10]


def test_a_large_campaign_is_saved_as_differences_that_the_next_gm_can_play(open_world, terminal):
    file, letters = terminal.new("mothership"), random.Random(1)
    with Campaign.open(file, built_in()) as campaign:
        for _ in range(400):
            campaign.run("add", {"name": letters.randbytes(90).hex(), "health": 10})
            campaign.run("undo", {})
    table = open_world("mothershiprpg")
    table.gm = table.join("gm")
    table.choose_file(table.gm, file)
    table.server.gm_token = table.world("played.token")
    second = table.join("gm2")
    recruit(table, "Bo")
    table.await_save(table.gm)
    copy = table.shelf["copy"]
    sizes = [table.path_of({"path": copy[part]}).stat().st_size for part in ("path", "base")]
    assert sizes[0] < sizes[1] / 5
    table.leave("gm")
    await_status(second, CONNECTED)
    assert names(table) == ["Bo"]


def test_with_an_engine_in_each_tab_a_game_is_picked_played_and_handed_over(open_world):
    table = open_world("mothershiprpg", real=True)
    assert table.page.evaluate("isSecureContext") is False
    table.gm = gm = table.join("gm")
    table.choose(gm, "Mothership")
    await_status(gm, CONNECTED)
    ana = table.add(marine())
    expect(gm.frame.locator("details.convalesce-panel")).to_be_visible(timeout=PATIENCE)
    gm.edit(ana, {HEALTH: 7})
    expect(gm.frame.locator("#chat")).to_contain_text("Ana", timeout=PATIENCE)
    table.await_save(gm, revision=2)
    second = table.join("gm2")
    table.join("alice")
    assert len(table.page.workers) == 1
    table.leave("gm")
    await_status(second, CONNECTED)
    second.do("selectTokens([actor(args[0])])", ana)
    second.click("Undo", "#hud")
    table.page.wait_for_function("ana => world.actors[ana].system.health.value === 10", arg=ana)
