"""Other words for a character, a field or a choice."""

from typing import Literal

import pytest

from convalesce import Refused, arg, command, component, extends
from convalesce.api.fields import fields_of
from convalesce_bridge.language.typed import from_words
from tests.support import plugin


@pytest.fixture
def game(new_game):
    game = new_game("d100")
    for name in "Harvey Walters", "Abraham Van Helsing", "Marie", "Marie Curie", "Smith, John":
        game.run("add", name, health=20)
    game.run("add", "Thug", count=2, health=20)
    return game


def test_one_word_of_a_name_will_do(game):
    game.run("damage", ["WALTERS,van helsing,marie,Smith, John"], 2)
    hurt = ["Harvey Walters", "Abraham Van Helsing", "Marie", "Smith, John"]
    assert [game.facts(name)["health"] for name in [*hurt, "Marie Curie"]] == [18, 18, 18, 18, 20]


def test_no_name_is_guessed(game):
    for name, told in [("thug", "any of: Thug 1, Thug 2"), ("Harv", "no Harv"), ("2", "no 2")]:
        with pytest.raises(Refused, match=told):
            game.run("damage", name, 2)


def test_a_choice_by_its_prefix_synonym_or_label():
    @command("pick")
    class Pick:
        kind: Literal["lethal", "aggravated", "agile", "half_maximum"] = arg(
            synonyms={"deadly": "lethal"}
        )

    def french(text):
        return {"lethal": "létaux", "aggravated": "aggravés"}.get(text.id, text.id)

    field = fields_of(Pick)["kind"]
    meant = {
        "AGG": "aggravated",
        "aggravé": "aggravated",
        "létale": "lethal",
        "Deadly": "lethal",
        "half-maximum": "half_maximum",
        "ag": "ag",
        "lethargic": "lethargic",
    }
    assert {words: from_words(field, words, french) for words in meant} == meant


@extends("add")
class Hardy:
    toughness: int = arg(default=0, aliases=["grit"])

    def apply(self, table, character):
        character.log(f"Toughness {self.toughness}.")


def test_an_alias_stands_for_its_field(new_game):
    game = new_game("d100", local={"house": plugin(Hardy)})
    game.run("add", "Ana", health=9, physique=40, grit=3)
    assert "Toughness 3." in game.log
    game.expect("Ana", physique=40)
    with pytest.raises(Refused, match="toughness or grit, not both"):
        game.run("add", "Bo", health=9, grit=1, toughness=2)


def test_a_shorthand_gives_way_to_what_is_spelt_out(new_game):
    @component("diet", orders=True)
    class Diet:
        soup: bool = False
        meals: int = 1
        feast: bool = arg(default=False, stands_for={"soup": True, "meals": 5})

    game = new_game(local={"house": plugin(Diet)})
    game.run("add", "Ana")
    game.run("care", "Ana", feast=True, meals=4)
    assert game.card("Ana")["orders"] == {"rest": "partial", "soup": True, "meals": 4}
    game.run("care", "Ana", feast=False)
    assert game.card("Ana")["orders"] == {"rest": "partial", "soup": False, "meals": 1}


def test_a_field_that_concerns_no_target_is_refused(new_game):
    @extends("damage")
    class Silver:
        silver: bool = False

        @staticmethod
        def applies(character):
            return character.name == "Wolf"

    game = new_game("d100", local={"house": plugin(Silver)})
    game.run("add", "Ana", health=9)
    game.run("add", "Wolf", health=9)
    with pytest.raises(Refused, match="silver means nothing for Ana"):
        game.run("damage", "Ana", 1, silver=True)
    game.run("damage", ["Ana", "Wolf"], 1, silver=True)
    game.run("damage", "Ana", 1, silver=False)
    game.expect("Ana", health=7)


def test_an_order_that_concerns_nobody_is_refused(new_game):
    game = new_game("d100", "vampire")
    game.run("add", "Ana", health=9)
    with pytest.raises(Refused, match="feed means nothing for Ana"):
        game.run("care", "Ana", medical=True, feed=2)
    with pytest.raises(Refused, match="feed means nothing for Ana"):
        game.run("downtime", "1d", feed=2)
