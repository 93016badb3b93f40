"""Amounts as people say them, from their parser to the rules that get them."""

import itertools
from collections import Counter

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from convalesce import Amount, Character, Refused, Rolled, Stat, arg, command, component, extends
from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.session.view import view_of
from tests.support import FUZZ_ROUNDS, campaign_with, facts, plugin

seeded = settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS * 3, database=None)


class Loaded:
    """Stands for a character whose dice show these faces."""

    def __init__(self, faces):
        self._faces = iter(faces)

    def roll(self, dice, why, by):
        return Rolled(dice, tuple(itertools.islice(self._faces, dice.count)))


def totals(amount):
    """How many of all the ways that its dice can fall give each total."""
    dice = [each.faces for each in amount.dice for _ in range(each.count)]
    return Counter(amount.roll(Loaded(faces), "").total for faces in itertools.product(*dice))


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("1d10+2", d(10) + 2),
        ("1D6 + 1d4", d(6) + d(4)),
        ("d%", d(100)),
        ("2 d 6", 2 @ d(6)),
        ("7/2", icepool.Die([3])),
        ("3-5", icepool.Die([-2])),
        ("1d4-3", d(4) - 3),
        ("1d6-1d4+1", d(6) - d(4) + 1),
        ("2d6/2+1", (2 @ d(6)) // 2 + 1),
        ("(1d6+1d4)/2", (d(6) + d(4)) // 2),
        ("1d6+(1d4/2)", d(6) + d(4) // 2),
        ("5+((1d4-4)/2)", 5 + (d(4) - 4) // 2),
        ("10-(1d6-1d4)", 10 - (d(6) - d(4))),
        ("(2d6+6)×5", (2 @ d(6) + 6) * 5),
        ("2x1d8", d(8) * 2),
    ],
)
def test_odds_match_icepool(notation, die):
    amount, expected = Amount.parse(notation), die.clip(0, None)
    assert totals(amount) == dict(expected.items())
    assert (amount.minimum, amount.maximum) == (expected.min_outcome(), expected.max_outcome())


def _scaled(pair, operator, factor):
    return f"({pair[0]}{operator}{factor})", pair[1] * factor if operator == "*" else pair[
        1
    ] // factor


def _summed(left, operator, right):
    die = left[1] + right[1] if operator == "+" else left[1] - right[1]
    return f"({left[0]}{operator}{right[0]})", die


EXPRESSIONS = st.recursive(
    st.integers(0, 9).map(lambda number: (str(number), icepool.Die([number])))
    | st.integers(1, 4).map(lambda sides: (f"1d{sides}", d(sides))),
    lambda inner: (
        st.builds(_summed, inner, st.sampled_from("+-"), inner)
        | st.builds(_scaled, inner, st.sampled_from("*/"), st.integers(1, 3))
    ),
    max_leaves=4,
)


@settings(seeded, max_examples=FUZZ_ROUNDS)
@given(EXPRESSIONS)
def test_any_expression_has_the_odds_that_icepool_gives(pair):
    amount, expected = Amount.parse(pair[0]), pair[1].clip(0, None)
    assert totals(amount) == dict(expected.items())
    assert (amount.minimum, amount.maximum) == (expected.min_outcome(), expected.max_outcome())


PIECES = ["1", "0", "12", "d6", "2D4", "d", "%", "+", "-", "/", "*", "(", ")", " ", "٣", ".", "x"]


@seeded
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_is_refused_or_read_back_the_same(text):
    try:
        amount = Amount.parse(text)
    except Refused:
        return
    assert Amount.parse(str(amount)) == amount
    assert amount.minimum <= amount.roll(Loaded(itertools.repeat(1)), "").total <= amount.maximum


@pytest.mark.parametrize(
    ("notation", "told"),
    [
        ("1d10+2/2", r"\(1d10\+2\)/2 or 1d10\+\(2/2\)"),
        ("1d6/0", "above 0"),
        ("6/1d6", "above 0"),
        ("1d0", "sides"),
        ("600d6+600d6", "at most 1000 dice"),
        ("1000d10000", "at most 1000000"),
        ("1 2", "whole number"),
        ("2,5", "whole number"),
        ("(" * 90 + "1" + ")" * 90, "at most 40 brackets"),
    ],
)
def test_what_is_refused(notation, told):
    with pytest.raises(Refused, match=told):
        Amount.parse(notation)


@pytest.fixture
def game(new_game):
    game = new_game("d100", "vampire")
    game.run("add", "Ana", health=30, stress=5)
    game.run("add", "Bo", health=30)
    return game


def health(game):
    return game.facts("Ana")["health"], game.facts("Bo")["health"]


def test_one_roll_serves_all_unless_each(game):
    game.run("damage", ["Ana", "Bo"], "1d6+1d4", dice=[3, 1])
    assert health(game) == (26, 26)
    assert "1d6+1d4 rolls 3, 1, for 4." in game.log
    game.run("damage", ["Ana", "Bo"], "1d6", each=True, dice=[1, 5])
    assert health(game) == (25, 21)


def test_each_needs_dice(game):
    with pytest.raises(Refused, match="no dice"):
        game.run("damage", ["Ana", "Bo"], "7/2", each=True)


def test_the_victim_is_never_asked(game):
    game.run("set", "Ana", rolls="table")
    game.run("damage", "Ana", "1d4")
    assert game.questions == []
    assert 26 <= game.facts("Ana")["health"] <= 29


def test_an_amount_that_comes_to_nothing_is_no_blow(game):
    game.run("damage", "Ana", "1d4-3", dice=[2])
    assert health(game) == (30, 30)
    assert "comes to 0" in game.log


@pytest.mark.parametrize("amount", ["3", " 3 ", "+3", "-3", 2.5, True, "all", "", None])
def test_values_are_still_not_coerced(game, amount):
    with pytest.raises(Refused, match="amount"):
        game.run("damage", "Ana", amount)


def test_all_heals_whatever_the_bar(game):
    game.run("add", "Vic", nature="vampire")
    game.run("damage", ["Ana", "Vic"], 5)
    game.run("heal", ["Ana", "Bo", "Vic"], "all")
    assert (health(game), game.facts("Vic")["lethal"]) == ((30, 30), 0)


def test_all_covers_a_blow_that_waits_for_its_soak(game):
    game.run("add", "Vic", nature="vampire")
    game.run("set", "Vic", rolls="table")
    game.run("damage", "Vic", 3, soak=True)
    game.run("heal", "Vic", "All")
    game.run("answer", "Vic", dice=[2, 2])
    game.expect("Vic", lethal=0)


def test_add_rolls_for_each_and_never_under_the_least(game):
    game.run("add", "Rat", count=2, health="1d6-2", dice=[1, 5])
    assert [game.facts(f"Rat {n}")["max_health"] for n in (1, 2)] == [1, 3]


def test_players_read_no_roll_that_is_about_an_npc():
    campaign = campaign_with("d100")
    campaign.run("add", {"name": "Ana", "health": 30})
    campaign.run("add", {"name": "Rat", "health": "2d6+20", "npc": True})
    campaign.run("damage", {"characters": ["Rat"], "amount": "1d4"})
    campaign.run("damage", {"characters": ["Ana", "Rat"], "amount": "1d4"})

    def rolls_read_by(viewer):
        return [entry for entry in view_of(campaign).recent_log(viewer, "en", 99) if entry["dice"]]

    assert (len(rolls_read_by(GM)), rolls_read_by(Viewer(False, frozenset({"c1"})))) == (3, [])
    assert facts(campaign)["Ana"]["health"] < 30


def test_a_sign_is_a_change_to_each_ones_own_number(game):
    game.run("set", ["Ana", "Bo"], stress="+1d4", dice=[3])
    assert (game.facts("Ana")["stress"], game.facts("Bo")["stress"]) == (8, 3)
    game.run("set", ["Ana", "Bo"], stress="-6")
    assert (game.facts("Ana")["stress"], game.facts("Bo")["stress"]) == (2, 0)
    with pytest.raises(Refused, match=r"-\(1d4\+1\) or -\(1d4-1\)"):
        game.run("set", "Ana", stress="-1d4+1")
    with pytest.raises(Refused, match="Ana has no blood to change"):
        game.run("set", "Ana", blood="+1")


def test_a_third_partys_numbers_change_and_stay_ints(new_game):
    got = []

    @extends("set")
    class Watch:
        health: int | None = arg(default=None)

        def apply(self, table, character):
            got.append(self.health)

    house = plugin(Watch)
    house.luck = Stat("luck", default=2, minimum=-5, maximum=5)
    game = new_game(local={"house": house})
    game.run("add", "Ana")
    game.run("set", "Ana", luck="-3", health="2d6", dice=[1, 2])
    assert (game.facts("Ana")["luck"], got[-1]) == (-1, 3)
    game.run("set", "Ana", luck=-3)
    game.expect("Ana", luck=-3)


def test_a_plain_int_is_never_rolled(game):
    game.run("add", "Vic", nature="vampire")
    with pytest.raises(Refused, match="whole number"):
        game.run("roll", "Vic", "5d10")


def test_a_face_given_for_an_amount_outlasts_a_question(new_game):
    @command("gamble")
    class Gamble:
        character: Character
        stake: int = arg(rolled=True)

        def run(self, table):
            self.character.damage(self.stake * self.character.roll("1d2", "Luck").total)

    game = new_game("d100", local={"house": plugin(Gamble)})
    game.run("add", "Ana", health=50)
    game.run("set", "Ana", rolls="table")
    game.run("gamble", "Ana", "1d10", dice=[7])
    game.run("answer", "Ana", dice=[2])
    game.expect("Ana", health=36)


def test_a_component_keeps_an_amount_across_a_save(tmp_path):
    @component("curse")
    class Curse:
        harm: Amount

    @command("curse")
    class Lay:
        character: Character
        harm: Amount | None = arg(default=None)

        def run(self, table):
            if self.harm:
                self.character.put(Curse(harm=self.harm))
            else:
                self.character.damage(self.character[Curse].harm.roll(table, "Curse").total)

    path = tmp_path / "game.campaign"
    with campaign_with("d100", path, house=plugin(Curse, Lay)) as campaign:
        campaign.run("add", {"name": "Ana", "health": 30})
        campaign.run("curse", {"character": "Ana", "harm": "1d6 + 1d4"})
    with type(campaign).open(path, campaign.installed) as reopened:
        reopened.run("curse", {"character": "Ana", "dice": [6, 2]})
        assert facts(reopened)["Ana"]["health"] == 22
