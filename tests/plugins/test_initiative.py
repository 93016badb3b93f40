import json

import pytest

from convalesce import Refused
from convalesce.views.viewer import Viewer
from convalesce_bridge.session.view import view_of
from tests.plugins.ships import SHIPS
from tests.support import campaign_with


@pytest.fixture
def game(new_game):
    """A fight in the order Mo, Ana, Ark, each with another kind of vital bar."""
    game = new_game("health", "health_ladder", "effects", "initiative", local=SHIPS)
    game.run("add", "Ana", health=12)
    game.run("add", "Mo", nature="mortal")
    game.run("add", "Ark", hull=30, npc=True)
    game.run("combat", "start")
    game.run("initiative", ["Ark", "Ana"], 10)
    game.run("initiative", "Mo", "1d10+10", dice=[5])
    return game


def acting(game):
    return [name for name in ("Ana", "Mo", "Ark") if game.facts(name)["acting"]]


def goes(game, count):
    seen = []
    for _ in range(count):
        seen += acting(game)
        game.run("next")
    return seen


def test_the_highest_goes_first_and_ties_go_in_the_order_of_adding(game):
    assert game.facts()["order"] == ["c2", "c1", "c3"]
    assert goes(game, 2) == ["Mo", "Ana"]
    assert (game.time, game.facts()["round"]) == (0, 1)
    assert goes(game, 2) == ["Ark", "Mo"]
    assert (game.time, game.facts()["round"]) == (3, 2)


def test_the_tenth_added_does_not_come_before_the_second(game):
    game.run("add", "Rat", count=8, health=1)
    game.run("initiative", ["Rat 8", "Rat 1"], 10)
    assert game.facts()["order"] == ["c2", "c1", "c3", "c4", "c11"]


def test_the_last_go_ends_the_turn_with_the_dice_given(game):
    game.run("effect", "Ana", "Burning", damage="1d6")
    goes(game, 2)
    game.run("next", dice=[4])
    game.expect("Ana", health=8)


@pytest.mark.parametrize("goes_before", [0, 1, 2])
def test_an_effect_covers_as_many_whole_goes_as_it_deals_blows(game, goes_before):
    goes(game, goes_before)
    game.run("effect", "Ana", "Burning", damage=1, for_="2 rounds")
    assert "for 2 rounds" in game.log
    covered = []
    for _ in range(12):
        game.run("next")
        if acting(game) == ["Ana"]:
            covered.append(game.facts("Ana")["effects"] == ["Burning"])
    assert covered == [True, True, False, False]
    game.expect("Ana", health=10)


def test_a_tie_that_is_settled_stays_so(game):
    game.run("initiative", "Ark", before="Ana")
    game.run("initiative", "Ark", 10)
    assert goes(game, 6) == ["Mo", "Ark", "Ana"] * 2
    game.run("initiative", "Mo", after="Ark")
    assert goes(game, 3) == ["Mo", "Ark", "Ana"]
    assert goes(game, 3) == ["Ark", "Mo", "Ana"]


def test_a_sign_changes_each_characters_own_number(game):
    game.run("initiative", ["Mo", "Ana"], "+50")
    assert [game.facts(name)["initiative"] for name in ("Mo", "Ana")] == [65, 60]
    game.run("initiative", "Ark")
    with pytest.raises(Refused, match="Ark has no"):
        game.run("initiative", "Ark", "-5")


def test_a_newcomer_acts_next_and_takes_nobodys_go(game):
    game.run("next")
    game.run("initiative", "Ark", 99)
    assert goes(game, 2) == ["Ana", "Ark"]


def test_whoever_the_go_is_taken_from_keeps_it(game):
    game.run("next", to="Ark")
    assert goes(game, 3) == ["Ark", "Mo", "Ana"]


def test_only_an_npc_who_cannot_act_is_passed_over(game):
    game.run("add", "Rat", nature="mortal", npc=True)
    game.run("initiative", "Rat", 12)
    game.run("damage", ["Mo", "Rat"], 7)
    assert goes(game, 3) == ["Mo", "Ana", "Ark"]


def test_a_rule_hears_of_each_go_once(new_game):
    game = new_game("d100")
    rule = {"when": "go_start", "then": [{"do": "damage", "amount": 1}]}
    game.run("entries", {"rules": {"Thorns": rule}})
    game.run("add", "Thug", count=2, health=12)
    game.run("initiative", ["Thug 1", "Thug 2"], 5)
    game.run("combat", "start")
    game.run("next", to="Thug 2")
    game.run("next")
    assert [game.facts(f"Thug {n}")["health"] for n in (1, 2)] == [11, 11]


def test_undo_restores_the_order_of_a_fight(game):
    game.run("effect", "Ana", "Burning", damage="1d6")
    commands = [("next",), ("initiative", "Ark", 40), ("next",), ("next",), ("combat", "end")]

    def state():
        return game.time, game.facts(), [game.facts(name) for name in ("Ana", "Mo", "Ark")]

    states = []
    for command in commands:
        states.append(state())
        game.run(*command)
    for before in reversed(states):
        assert state() != before
        game.run("undo")
        assert state() == before


@pytest.mark.parametrize(
    "command", [("damage", "Mo", 8), ("shelve", "Mo"), ("initiative", "Mo", None)]
)
def test_whoever_drops_out_loses_the_go(game, command):
    game.run(*command)
    assert "Has the go." in game.log
    assert goes(game, 3) == ["Ana", "Ark", "Ana"]


def test_so_does_someone_removed(game):
    game.run("remove", "Mo")
    game.expect("Ana", acting=True)
    assert game.facts()["order"] == ["c1", "c3"]


def test_a_new_number_gives_no_second_go(game):
    game.run("next")
    game.run("initiative", "Mo", 99)
    assert goes(game, 2) == ["Ana", "Ark"]


def test_the_go_can_be_given_forwards_and_back_without_ending_the_turn(game):
    for name in "Ark", "Ark", "Mo", "Ana":
        game.run("next", to=name)
        assert (acting(game), game.time) == ([name], 0)


def test_someone_outside_the_campaign_can_have_the_go(game):
    for _ in range(2):
        game.run("next", nobody=True)
        assert (acting(game), game.time) == ([], 0)
    game.run("next")
    assert acting(game) == ["Ana"]
    with pytest.raises(Refused, match="not both"):
        game.run("next", nobody=True, to="Mo")


def test_turn_starts_the_next_round_from_the_top(game):
    game.run("next")
    game.run("turn")
    assert (acting(game), game.facts()["round"]) == (["Mo"], 2)


@pytest.mark.parametrize("command", [("combat", "end"), ("downtime", "1d")])
def test_the_end_of_combat_clears_it(game, command):
    game.run("turn")
    game.run(*command)
    assert (acting(game), game.facts()["round"]) == ([], None)
    with pytest.raises(Refused, match="combat start"):
        game.run("next")
    game.run("combat", "start")
    game.expect("Ana", initiative=None)
    assert game.facts()["round"] == 1


def test_numbers_given_before_the_combat_count_in_it(game):
    game.run("combat", "end")
    game.run("initiative", "Ana", 3)
    assert acting(game) == []
    game.run("combat", "start")
    assert acting(game) == ["Ana"]


def test_players_learn_nothing_of_npcs():
    with campaign_with("d100") as campaign:
        for name, args in [
            ("plugins", {"action": "enable", "plugin": "initiative"}),
            ("add", {"name": "Ana", "health": 12}),
            ("add", {"name": "Shoggoth", "health": 12, "npc": True}),
            ("combat", {"action": "start"}),
            ("initiative", {"characters": ["Ana"], "amount": 10}),
            ("initiative", {"characters": ["Shoggoth"], "amount": 777}),
            *[("next", {})] * 2,
        ]:
            campaign.run(name, args)
        player, view = Viewer(characters=frozenset({"c1"})), view_of(campaign)
        seen = json.dumps([view.show(player), view.recent_log(player, "en", 100)])
    assert "Round 2." in seen
    assert [word for word in ("Shoggoth", "777", "c2") if word in seen] == []


def switch(game, action):
    game.run("plugins", action, "initiative")


def test_places_taken_before_a_combat_outlast_off_and_on(game):
    game.run("combat", "end")
    game.run("initiative", "Ana", 7)
    switch(game, "disable")
    switch(game, "enable")
    game.expect("Ana", initiative=7)


def test_places_in_a_combat_that_ended_while_it_was_off_are_forgotten(game):
    switch(game, "disable")
    game.run("combat", "end")
    switch(game, "enable")
    game.expect("Ana", initiative=None)


def test_a_round_ends_before_the_next_go_is_given(new_game):
    game = new_game("d100")
    game.run("combat", "start")
    for name, place in ("Ana", 5), ("Bo", 3):
        game.run("add", name, health=12)
        game.run("initiative", name, place)
    game.run("effect", "Bo", "Acid", damage=1, every="1 turn")
    game.run("next")
    game.run("next")
    assert game.log.splitlines()[-3:] == [
        "Takes 1 damage: Health 11/12.",
        "Round 2.",
        "Has the go.",
    ]
