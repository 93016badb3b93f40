import pytest

from convalesce import Refused


@pytest.fixture
def game(new_game):
    game = new_game("d100", "bleeding")
    game.run("add", "Ana", health=20, physique=40)
    game.run("damage", "Ana", 2, bleeds=True)
    return game


def test_a_point_a_turn_until_staunched(game):
    game.run("turn")
    game.run("staunch", "Ana")
    game.run("turn")
    game.expect("Ana", health=17, effects=[])
    with pytest.raises(Refused, match="not bleeding"):
        game.run("staunch", "Ana")


def test_a_skip_bleeds_until_the_cut_clots(game):
    game.skip("1h")
    game.expect("Ana", health=13, effects=[])


def test_armour_does_not_stop_the_bleeding(game):
    game.run("set", "Ana", armour=3)
    game.run("turn")
    game.expect("Ana", health=17)
