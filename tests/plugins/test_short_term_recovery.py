import pytest

from convalesce import Refused


@pytest.mark.parametrize(("face", "health"), [(39, 20), (40, 8)])
def test_success_restores_health_and_leaves_the_wound(ana, face, health):
    game = ana(blow=12)
    game.run("rest", "Ana", for_="6h1s", dice=[face])
    game.expect("Ana", health=health, major_wounds=1)


def test_six_hours_are_not_enough_and_keep_the_attempt(ana):
    game = ana(blow=5)
    game.run("rest", "Ana", for_="6h")
    assert "must last over 6 hours" in game.log
    game.run("rest", "Ana", for_="7h", dice=[10])
    game.expect("Ana", health=20)


def test_a_failed_roll_uses_the_day_on_which_the_rest_ends(ana):
    game = ana(blow=12)
    game.run("rest", "Ana", for_="7h", dice=[70])
    game.run("rest", "Ana", for_="7h")
    assert "already made" in game.log
    game.run("rest", "Ana", for_="10h", dice=[10])
    game.expect("Ana", health=20)


def test_full_health_keeps_the_attempt(ana):
    game = ana()
    game.run("rest", "Ana", for_="7h")
    assert "Health is full" in game.log
    game.run("damage", "Ana", 3)
    game.run("rest", "Ana", for_="7h", dice=[10])
    game.expect("Ana", health=20)


def test_a_shorter_rest_is_a_ruling_that_the_log_names(ana):
    game = ana(blow=5, options={"short_term_recovery.longer_than": "2h"})
    game.run("rest", "Ana", for_="3h", dice=[10])
    assert "[short_term_recovery.longer_than=2h]" in game.log


def test_advance_gives_no_rest_and_downtime_one_a_night(ana):
    game = ana(blow=12)
    with pytest.raises(Refused, match="No roll needed"):
        game.skip("3d", dice=[10])
    game.run("downtime", "3d", dice=[70, 70, 10])
    game.expect("Ana", health=20)


def test_orders_given_to_a_downtime_hold_for_its_span_even_across_a_halt(ana):
    game = ana(blow=12)
    assert game.run("downtime", "9d", rest="none", dice=[66])["halted"]
    assert game.card("Ana")["orders"]["rest"] == "partial"
    game.run("resume")
    assert "Short-term" not in game.log
    game.run("downtime", "1d", dice=[10])
    game.expect("Ana", health=20)
