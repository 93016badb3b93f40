import pytest
from convalesce_vampire5.sheet import Wod5e

from convalesce import YEAR, Refused
from convalesce.sheets import Change, Document, Edit, Play, Update


@pytest.fixture
def game(new_game):
    game = new_game("vampire5")
    game.run("add", "Vic", stamina=2, composure=2, resolve=3, potency=2, humanity=5)
    return game


def test_superficial_damage_is_halved_and_rounded_up(game):
    game.run("damage", "Vic", 5)
    game.run("damage", "Vic", 2, type="aggravated")
    game.run("damage", "Vic", 1, track="willpower", halve=False)
    game.expect("Vic", health_superficial=3, health_aggravated=2, willpower_superficial=1)


def test_a_full_track_impairs_and_further_damage_worsens_it(game):
    game.run("damage", "Vic", 10)
    game.expect("Vic", impaired=True, health_aggravated=0)
    game.run("damage", "Vic", 4)
    game.expect("Vic", health_superficial=3, health_aggravated=2)


def test_all_aggravated_is_torpor_and_more_is_final_death(game):
    game.run("damage", "Vic", 9, type="aggravated")
    game.expect("Vic", torpor=True, dead=False)
    with pytest.raises(Refused, match="in torpor"):
        game.run("rouse", "Vic")
    game.run("advance", "2y")
    assert game.time == YEAR
    game.expect("Vic", torpor=False, health_aggravated=4)
    for _ in range(2):
        game.run("damage", "Vic", 1, type="aggravated")
    game.expect("Vic", dead=True)


def test_a_mortal_dies_instead(game):
    game.run("add", "Mo", stamina=1, nature="mortal")
    game.run("damage", "Mo", 4, type="aggravated")
    game.expect("Mo", dead=True)


def test_mending_rouses_the_blood(game):
    game.run("damage", "Vic", 6)
    game.run("combat", "start")
    game.run("mend", "Vic", dice=[5])
    game.expect("Vic", health_superficial=1, hunger=2)
    with pytest.raises(Refused, match="already this turn"):
        game.run("mend", "Vic")


def test_an_aggravated_box_heals_even_if_its_hunger_brings_torpor(game):
    game.run("set", "Vic", health_aggravated=2, hunger=4)
    game.run("mend", "Vic", type="aggravated", dice=[1, 6, 2])
    game.expect("Vic", health_aggravated=1, hunger=5, torpor=True)


def test_waking_costs_a_rouse_check_and_only_a_kill_slakes_all(game):
    game.run("advance", "2d", dice=[6, 5])
    game.run("slake", "Vic", 5)
    game.expect("Vic", hunger=1)
    game.run("slake", "Vic", 5, kill=True)
    game.expect("Vic", hunger=0)


def test_the_built_in_vampire_works_beside_it_but_not_with_it(game, new_game):
    other = new_game("vampire")
    other.run("add", "Vic", nature="vampire", stamina=3)
    other.run("damage", "Vic", 2, type="bashing")
    other.run("mend", "Vic", 1)
    other.expect("Vic", bashing=1, blood=9)
    with pytest.raises(Refused, match=r"blood and vampire5 cannot be on together.*mend"):
        other.run("plugins", "enable", "vampire5")


# A stand-in, made from the system's list of fields: it is no export of a real actor.
ACTOR = Document(
    {
        "name": "Vic",
        "type": "vampire",
        "system": {
            "attributes": {"stamina": {"value": 2}},
            "health": {"max": 6, "superficial": 1, "aggravated": 0},
            "willpower": {"max": 5, "superficial": 0, "aggravated": 1},
            "hunger": {"value": 3},
            "humanity": {"value": 6},
            "blood": {"potency": 2},
        },
    }
)


def test_a_sheet_is_read_and_written(game):
    reading = Wod5e().read(ACTOR)
    game.run("add", "Copy", **reading.add)
    game.run("set", "Copy", **reading.traits, **reading.state)
    game.expect("Copy", max_health=6, health_superficial=1, willpower_aggravated=1, hunger=3)
    assert list(Wod5e().write(ACTOR, {"hunger": 4})) == [Update({"system.hunger.value": 4})]


def test_new_marks_on_a_sheet_are_a_blow_that_is_not_halved_again():
    change = Change(actor=ACTOR, facts={"dead": False}, edits={"health_superficial": Edit(1, 3)})
    blow = {"amount": 2, "track": "health", "type": "superficial", "halve": False}
    assert list(Wod5e().interpret(change)) == [Play("damage", blow)]
