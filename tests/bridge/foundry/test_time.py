"""World time, combat rounds and the campaign's clock."""

import pytest

from convalesce import DAY, HOUR, WEEK
from tests.bridge.foundry.samples import investigator, vampire

START = 1000 * DAY


@pytest.fixture
def table(sit_down):
    table = sit_down("CoC7", "cthulhu", time=START)
    table.ana = table.add(investigator(hp=4))
    return table


def move(table, seconds):
    table.gm.do("await game.time.advance(args[0])", seconds)


def clocks(table):
    return table.world("time") - START, table.show()["time"]


def test_pairing_aligns_the_hour_with_no_time_passing(sit_down):
    table = sit_down("worldofdarkness", "vampire", time=START + 14 * HOUR, paired=False)
    table.run("add", name="Mo", nature="mortal")
    table.run("damage", characters=["Mo"], amount=1, type="bashing")
    table.join("gm2")
    assert clocks(table) == (14 * HOUR, 14 * HOUR)
    assert table.facts("Mo", "bashing") == 1
    assert table.show()["characters"][0]["due"][0]["at"] == 15 * HOUR


def test_ticks_move_the_clock_and_make_one_undo_step(table):
    for _ in range(4):
        move(table, 600)
    assert clocks(table) == (2400, 2400)
    table.run("undo")
    assert (clocks(table), table.show()["undo"]) == ((0, 0), "add Ana")


def test_midnight_in_foundry_heals(table):
    move(table, 20 * HOUR)
    move(table, 5 * HOUR)
    assert table.stored(table.ana, "system.attribs.hp.value") == 5


@pytest.mark.parametrize(
    ("choice", "expected", "command"),
    [
        ("Downtime", (3 * DAY, 3 * DAY), "downtime 3d"),
        ("Advance", (3 * DAY, 3 * DAY), "advance 3d"),
        ("Ignore", (3 * DAY, 0), "add Ana"),
        ("Set world time", (0, 0), "add Ana"),
    ],
)
def test_a_jump_of_a_day_asks(table, choice, expected, command):
    move(table, 3 * DAY)
    assert "jumped ahead by 3 days" in table.gm.text("dialog")
    move(table, 1)
    move(table, -1)
    table.gm.reply({choice: True})
    assert (clocks(table), table.show()["undo"]) == (expected, command)
    move(table, HOUR)
    assert clocks(table) == (expected[0] + HOUR, expected[1] + HOUR)


def test_going_backwards_never_replays_a_week(table):
    table.run("advance", duration="1w")
    move(table, -WEEK)
    table.gm.reply({"Wait until": True})
    move(table, WEEK)
    move(table, -HOUR)
    move(table, 2 * HOUR)
    assert (clocks(table), table.facts("Ana", "health")) == ((WEEK + HOUR, WEEK + HOUR), 11)
    assert table.gm.dialogs.count() == 0


def test_a_refusal_sets_world_time_back_and_says_why_once(table):
    table.gm.system("dealDamage", table.ana, 7)
    move(table, HOUR)
    move(table, HOUR)
    assert clocks(table) == (0, 0)
    assert table.gm.text("#chat").count("Ana is dying") == 1


def test_a_halt_sets_world_time_back_and_can_be_resumed_after_a_tick(sit_down):
    table = sit_down("worldofdarkness", "vampire", time=START)
    table.add(vampire(blood=2))
    move(table, 4 * DAY)
    table.gm.reply({"Advance": True})
    assert clocks(table) == (2 * DAY, 2 * DAY)
    assert "This halts the skip" in table.gm.text("#chat")
    move(table, 60)
    table.gm.click("connected")
    table.gm.reply(press="Resume the halted skip")
    assert clocks(table) == (4 * DAY, 4 * DAY)


def test_world_time_waits_with_our_clock_for_a_roll(table):
    table.run("set", characters=["Ana"], rolls="table", major_wounds=1)
    alice = table.join("alice")
    move(table, 10 * DAY)
    table.gm.reply({"Downtime": True})
    assert clocks(table) == (WEEK, WEEK)
    assert "waits for a roll: Ana" in table.gm.text("#chat")
    alice.reply({"Die 1": 90}, press="Answer")
    assert clocks(table) == (10 * DAY, 10 * DAY)


def test_when_both_clocks_moved_the_gm_chooses(table):
    table.sever()
    table.run("advance", duration="2h")
    move(table, 5 * HOUR)
    table.sever(False)
    assert "Both clocks moved" in table.gm.text("dialog")
    table.gm.reply({"Advance": True})
    assert clocks(table) == (5 * HOUR, 5 * HOUR)


@pytest.mark.parametrize("seconds_a_round", [0, 6])
def test_each_new_round_ends_one_turn(table, seconds_a_round):
    table.gm.do("await setRound(1)")
    assert table.show()["combat"] is True
    for number, direction in (2, 1), (1, -1), (2, 1), (3, 1):
        table.gm.do("await setRound(...args)", number, direction * seconds_a_round)
    table.gm.do("await setRound(null)")
    assert (clocks(table), table.show()["combat"]) == ((6, 6), False)
