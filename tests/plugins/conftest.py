import pytest


@pytest.fixture
def ana(new_game):
    """Make a game with Ana, of Physique 40 and Health 20, who may have taken a blow."""

    def make(preset="d100", blow=0, options=None, dice=(), **fields):
        game = new_game(preset, options=options)
        game.run("add", "Ana", **{"health": 20, "physique": 40} | fields)
        if blow:
            game.run("damage", "Ana", blow, dice=list(dice))
        return game

    return make


@pytest.fixture
def vic(new_game):
    """Make a game with Vic, a vampire unless told otherwise, who may have some boxes marked."""

    def make(options=None, bashing=0, lethal=0, aggravated=0, **fields):
        game = new_game("vampire", options=options)
        game.run("add", "Vic", **{"nature": "vampire"} | fields)
        game.run("set", "Vic", bashing=bashing, lethal=lethal, aggravated=aggravated)
        return game

    return make


@pytest.fixture
def rip(new_game):
    """Make a game of Mothership with Rip, whose worst save is Body."""

    def make(**fields):
        game = new_game("mothership1")
        game.run("add", "Rip", **{"health": 15, "body": 30, "sanity": 40, "fear": 35} | fields)
        return game

    return make
