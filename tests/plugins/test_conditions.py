import pytest

from convalesce import Refused


@pytest.mark.parametrize(
    ("dice", "conditions", "stress"),
    [([30], ["fever"], 15), ([55], ["fever"], 15), ([29], [], 10), ([22, 7], [], 3)],
)
def test_the_weekly_body_roll(ana, dice, conditions, stress):
    game = ana(physique=80, body=30, stress=10)
    game.run("afflict", "Ana", "fever")
    game.skip("1w", dice=dice)
    game.expect("Ana", conditions=conditions, stress=stress, unnamed_injuries=0)


def test_the_wound_rolls_first_then_each_condition_oldest_first(ana):
    game = ana(blow=15)
    for condition in "fever", "cough":
        game.run("afflict", "Ana", condition)
    game.skip("1w", dice=[12, 1, 70, 12])
    game.expect("Ana", health=6, conditions=["fever"])


def test_a_condition_is_one_whatever_its_case_or_accents(ana):
    game = ana()
    game.run("afflict", "Ana", "Fièvre")
    with pytest.raises(Refused, match="already has: Fièvre"):
        game.run("afflict", "Ana", "fievre")
    game.run("cure", "Ana", "FIEVRE")
    with pytest.raises(Refused, match="does not have"):
        game.run("cure", "Ana", "fievre")


def test_stress_keeps_within_its_bounds(ana):
    game = ana("mothership")
    game.expect("Ana", stress=2)
    game.run("afflict", "Ana", "fever")
    game.skip("4w", dice=[70] * 4)
    game.expect("Ana", stress=20)
    assert "+3 Stress. [conditions.max_stress=20]" in game.log
    game.run("set", "Ana", stress=5)
    game.skip("1w", dice=[11, 10])
    game.expect("Ana", stress=2)
    with pytest.raises(Refused, match="from 2 to 20"):
        game.run("set", "Ana", stress=1)
    with pytest.raises(Refused, match="min_stress"):
        game.run("option", "conditions.min_stress", 21)


def test_the_amounts_are_options(ana):
    game = ana(options={"conditions.stress_on_failure": 9, "conditions.stress_relief": "2d3"})
    game.run("afflict", "Ana", "fever")
    game.skip("2w", dice=[70, 11, 3, 2])
    game.expect("Ana", stress=4)
