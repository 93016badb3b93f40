import pytest

from convalesce import Refused


def walk(game):
    """The level and the penalty at each box."""
    seen = []
    for _ in range(game.facts("Vic")["boxes"]):
        game.run("damage", "Vic", 1)
        seen.append((game.facts("Vic")["level"], game.facts("Vic")["penalty"]))
    return seen


def test_a_short_track_skips_the_levels_that_have_no_box(vic):
    game = vic(nature="mortal", track="0,1,0,1,0,0,1")
    assert walk(game) == [("hurt", -1), ("wounded", -2), ("incapacitated", None)]
    game.run("damage", "Vic", 1)
    game.expect("Vic", dead=True)


def test_a_long_track_has_its_own_penalties_and_extra_boxes_on_top(vic):
    game = vic(track="1 2 0 0 0 1 1", penalties="0, 0, 1, 1, 2, −3", extra_boxes=1)
    game.expect("Vic", track="1,2,0,0,0,1,1", penalties="0,0,-1,-1,-2,-3")
    levels = [("bruised", 0)] * 2 + [("hurt", 0)] * 2 + [("crippled", -3), ("incapacitated", None)]
    assert walk(game) == levels


def test_any_box_of_the_last_level_incapacitates(vic):
    game = vic(track="1,0,0,0,0,1,2", lethal=3, blood=1)
    game.expect("Vic", can_act=False, torpor=False)
    game.run("damage", "Vic", 1)
    game.run("set", "Vic", blood=0)
    game.run("wake", "Vic")
    game.expect("Vic", level="crippled", torpor=False)


def test_a_mortal_heals_at_the_pace_of_the_level(vic):
    game = vic(nature="mortal", track="0,0,1,0,0,0,1", lethal=1)
    game.skip("6d")
    game.expect("Vic", lethal=1)
    game.skip("1d")
    game.expect("Vic", lethal=0)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"track": "4"}, "seven numbers"),
        ({"track": "1,1,1,1,1,1,0"}, "seven numbers"),
        ({"track": "1,1,1,-1,1,1,1"}, "seven numbers"),
        ({"track": "1,1,1,one,1,1,1"}, "seven numbers"),
        ({"track": "1,0,0,0,0,0,1"}, "lethal must be from 0 to 2"),
        ({"penalties": "0,-1"}, "six numbers"),
    ],
)
def test_what_does_not_fit_is_refused(vic, fields, reason):
    with pytest.raises(Refused, match=reason):
        vic(lethal=3).run("set", "Vic", **fields)
