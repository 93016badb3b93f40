import pytest

from convalesce import DAY, WEEK, Refused


@pytest.mark.parametrize(("blow", "wounds"), [(5, 0), (6, 1), (30, 1)])
def test_half_the_maximum_rounded_up_wounds(ana, blow, wounds):
    ana(health=11, blow=blow).expect("Ana", major_wounds=wounds)


def test_declared_wounds_come_from_the_gm_alone(ana):
    game = ana(blow=19, options={"major_wounds.cause": "declared"})
    game.expect("Ana", major_wounds=0)
    game.run("wound", "Ana")
    game.expect("Ana", health=1, major_wounds=1)


@pytest.mark.parametrize(
    ("blow", "health", "wounds"),
    [(9, 1, 0), (10, 10, 1), (13, 7, 1), (20, 10, 2), (29, 1, 2), (30, 0, 3), (99, 0, 3)],
)
def test_rollover(ana, blow, health, wounds):
    game = ana("mothership", health=10, max_wounds=3, blow=blow)
    game.expect("Ana", health=health, major_wounds=wounds)
    assert ("death save" in game.log) == (health == 0)


@pytest.mark.parametrize(
    ("dice", "health", "wounds"),
    [([70], 5, 1), ([12, 2], 7, 1), ([22, 3, 1], 9, 0), ([0, 1, 1], 7, 0)],
)
def test_the_weekly_roll(ana, dice, health, wounds):
    game = ana(blow=15)
    game.skip("1w", dice=dice)
    game.expect("Ana", health=health, major_wounds=wounds)


def test_one_roll_and_one_wound_a_week_the_oldest_first(ana):
    game = ana(blow=10)
    game.skip("2d")
    game.run("wound", "Ana")
    game.run("heal", "Ana", 10)
    game.skip("5d", dice=[22, 3, 3])
    game.expect("Ana", major_wounds=1)
    assert "The wound of day 1 heals" in game.log


@pytest.mark.parametrize(
    ("heals_at", "face", "wounds"),
    [("maximum", 1, 1), ("maximum", 2, 0), ("beyond_maximum", 2, 1), ("beyond_maximum", 3, 0)],
)
def test_what_closes_a_wound(ana, heals_at, face, wounds):
    game = ana(blow=10, options={"major_wounds.heals_at": heals_at})
    game.run("heal", "Ana", 8)
    game.skip("1w", dice=[12, face])
    game.expect("Ana", major_wounds=wounds)
    assert ("heals_at" in game.log) == (heals_at != "maximum")


def test_at_half_any_healing_closes_every_wound(ana):
    game = ana(health=21, blow=13, options={"major_wounds.heals_at": "half"})
    game.run("wound", "Ana")
    game.run("heal", "Ana", 2)
    game.expect("Ana", health=10, major_wounds=2)
    game.run("heal", "Ana", 1)
    game.expect("Ana", major_wounds=0)


def test_a_critical_failure_halts_and_waits_for_a_name(ana):
    game = ana(blow=15)
    assert game.run("advance", "3w", dice=[66]) == {
        "time": WEEK,
        "remaining": 2 * WEEK,
        "halted": True,
    }
    assert "15 damage on day 1" in game.log
    game.expect("Ana", unnamed_injuries=1, lasting_injuries=[])
    game.run("injury", "Ana", "Boitement léger")
    game.expect("Ana", unnamed_injuries=0, lasting_injuries=["Boitement léger"])
    game.run("injury", "Ana", "boitement leger", remove=True)
    game.expect("Ana", lasting_injuries=[])


def test_weeks_can_count_from_the_wound(ana):
    game = ana(options={"major_wounds.week": "from_wound"})
    game.skip("3d")
    game.run("damage", "Ana", 15)
    assert [due["at"] for due in game.card("Ana")["due"]] == [10 * DAY]
    with pytest.raises(Refused, match="No roll needed"):
        game.skip("6d23h", dice=[70])
    game.skip("2w", dice=[70, 12, 2])
    game.expect("Ana", health=7)


def test_changing_how_weeks_count_replays_none(ana):
    game = ana(blow=15)
    game.skip("2w", dice=[70, 70])
    game.run("option", "major_wounds.week", "from_wound")
    assert "Weekly roll" not in game.log


def test_a_wound_can_block_rest(ana):
    game = ana(blow=15, options={"major_wounds.blocks_rest": True})
    game.run("rest", "Ana", for_="8h")
    assert "a major wound prevents it. [major_wounds.blocks_rest=true]" in game.log
