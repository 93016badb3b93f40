import pytest

from convalesce import Refused


def test_body_starts_equal_to_physique_unless_given(ana):
    ana().expect("Ana", health=20, max_health=20, physique=40, body=40)
    ana(body=25).expect("Ana", physique=40, body=25)


def test_health_stays_between_zero_and_its_maximum(ana):
    game = ana(blow=50)
    game.expect("Ana", health=0, dead=False)
    game.run("heal", "Ana", 50)
    game.expect("Ana", health=20)
    with pytest.raises(Refused, match="health must be from 0 to 20"):
        game.run("set", "Ana", health=21)


def test_a_correction_is_no_blow_and_a_lower_maximum_takes_health_with_it(ana):
    game = ana()
    game.run("set", "Ana", max_health=15)
    game.expect("Ana", health=15)
    game.run("set", "Ana", health=1)
    game.expect("Ana", health=1, major_wounds=0)


@pytest.mark.parametrize("fields", [{"body": 5}, {"physique": 40}, {}])
def test_a_character_needs_health(new_game, fields):
    with pytest.raises(Refused, match=r"(?i)health"):
        new_game("d100").run("add", "Bo", **fields)


def test_no_one_follows_both_families(new_game):
    with pytest.raises(Refused, match="cannot have both"):
        new_game("mixed").run("add", "Bo", health=5, physique=40, nature="mortal")


@pytest.mark.parametrize(
    ("orders", "faces", "told"),
    [
        ({}, [70], "Physique 40: 70, failure"),
        ({"rest": "full"}, [70], "Physique 40: 70"),
        ({"environment": "adequate"}, [70], "Physique 40: 70"),
        ({"rest": "none"}, [70], "Physique 40: 70"),
        ({"environment": "unsuitable"}, [70], "Physique 40: 70"),
        ({"rest": "full", "environment": "adequate"}, [66, 70], "66, 70, failure"),
        ({"medical": True}, [12, 33, 3, 1], "advantage (medical care): 12, 33, critical success"),
        ({"rest": "full", "environment": "adequate", "medical": True}, [70, 71], "70, 71, failure"),
        ({"rest": "none", "environment": "unsuitable"}, [74, 66], "74, 66, critical failure"),
        ({"rest": "none", "environment": "unsuitable", "medical": True}, [70], "cancel"),
    ],
)
def test_care_orders_decide_the_weekly_roll(ana, orders, faces, told):
    game = ana(blow=15)
    game.run("care", "Ana", **{"rest": "partial"} | orders)
    game.skip("1w", dice=faces)
    assert told in game.log


def test_care_orders_leave_the_rest_roll_alone(ana):
    game = ana(blow=5)
    game.run("care", "Ana", medical=True)
    game.run("rest", "Ana", for_="8h", dice=[70])
    assert "Physique 40: 70, failure" in game.log


def test_revive_leaves_health_at_zero(ana):
    game = ana()
    game.run("set", "Ana", dead=True)
    with pytest.raises(Refused, match="Ana is dead"):
        game.run("heal", "Ana", 1)
    game.run("revive", "Ana")
    game.expect("Ana", dead=False, health=0)
