import pytest


@pytest.fixture
def game(new_game):
    game = new_game("d100", "infection")
    game.run("add", "Ana", health=20, physique=40)
    game.run("damage", "Ana", 15)
    return game


def test_an_untreated_wound_festers_and_gives_disadvantage(game):
    game.skip("1w", dice=[70, 25])
    game.expect("Ana", effects=["Infection"])
    game.skip("1w", dice=[12, 70])
    assert "disadvantage (Infection): 12, 70, failure" in game.log


def test_medical_care_clears_it(game):
    game.skip("1w", dice=[70, 1])
    game.run("care", "Ana", medical=True)
    game.skip("1w", dice=[70])
    game.expect("Ana", effects=[])
