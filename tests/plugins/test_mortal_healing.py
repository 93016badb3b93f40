import pytest

from convalesce import DAY, HOUR


@pytest.mark.parametrize(
    ("kind", "times"),
    [
        ("bashing", [hours * HOUR for hours in (12, 6, 3, 1, 1, 1, 1, 1)]),
        ("lethal", [days * DAY for days in (150, 90, 60, 30, 7, 3, 1, 1)]),
        ("aggravated", [days * DAY for days in (150, 90, 60, 30, 7, 3, 1, 1)]),
    ],
)
def test_each_box_takes_its_time(vic, kind, times):
    game = vic(nature="mortal", extra_boxes=1, **{kind: 8})
    for healed, time in enumerate(times):
        game.skip(time - 1)
        game.expect("Vic", **{kind: 8 - healed})
        game.skip(1)
        game.expect("Vic", **{kind: 7 - healed})


def test_new_damage_restarts_the_count(vic):
    game = vic(nature="ghoul", lethal=1)
    game.skip("23h")
    game.run("damage", "Vic", 1, type="bashing")
    game.skip("24h")
    game.expect("Vic", bashing=0, lethal=1)
    game.skip("1h")
    game.expect("Vic", lethal=0)


def test_time_on_the_shelf_does_not_count(vic):
    game = vic(nature="mortal", lethal=2)
    game.skip("1d")
    game.run("shelve", "Vic")
    game.skip("1y")
    game.run("unshelve", "Vic")
    game.skip("47h")
    game.expect("Vic", lethal=2)
    game.skip("1h")
    game.expect("Vic", lethal=1)


def test_vampires_never_heal_by_time(vic):
    game = vic({"blood.nightly_cost": 0}, bashing=1)
    game.skip("1y")
    game.expect("Vic", bashing=1)
