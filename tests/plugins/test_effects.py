import pytest

from convalesce import HOUR, Refused, hookimpl
from tests.plugins.ships import SHIPS
from tests.support import plugin


@pytest.fixture
def game(new_game):
    game = new_game("health", "short_term_recovery", "soak", "armour", "effects", local=SHIPS)
    game.run("add", "Ana", health=30, physique=40, armour=3, reduction=1)
    game.run("add", "Mo", nature="mortal", armour=3)
    game.run("add", "Ark", hull=30, armour=3)
    return game


def test_each_period_has_its_blow_the_last_included_and_past_armour(game):
    game.run("effect", "Ana", "Burning", damage="1d6+1d4", for_="2 turns")
    game.run("turn", dice=[4, 1])
    assert "Suffers from Burning (1d6: 4; 1d4: 1)." in game.log
    game.expect("Ana", health=25, effects=["Burning"])
    game.run("turn", dice=[2, 2])
    game.run("turn")
    game.expect("Ana", health=21, effects=[])


def test_it_works_through_a_skip_on_any_vital_bar(game):
    game.run("effect", ["Ana", "Mo", "Ark"], "Acid", damage=1, every="1h", for_="3h30")
    game.run("advance", "5h")
    game.expect("Ana", health=27, effects=[])
    game.expect("Mo", lethal=3)
    game.expect("Ark", hull=27)


def test_one_long_skip_equals_many_short_ones(new_game):
    def play(*steps):
        game = new_game("d100", "vampire", "effects", seed=7)
        game.run("add", "Ana", health=200, physique=40)
        game.run("add", "Mo", nature="mortal", extra_boxes=20)
        game.run("effect", "Ana", "Burning", damage="1d6", for_="5 turns")
        game.run("effect", "Ana", "Poison", damage="1d4", every="5h", for_="3d")
        game.run("effect", "Mo", "Poison", damage="1d2", every="7h", type="bashing")
        for step in steps:
            game.run("turn") if step == "turn" else game.skip(step)
        return game.time, game.card("Ana"), game.card("Mo")

    whole = play("4d")
    assert whole[1]["facts"]["health"] < 190
    assert whole == play("turn", "turn", "4s", "4h59m50s", "19h", "1d", "2d")


def test_a_turn_lasts_what_the_table_says(game):
    game.run("option", "clock.turn", value="10s")
    game.run("effect", "Ana", "Burning", damage=2, for_="3 turns")
    game.run("advance", "25s")
    game.expect("Ana", health=26, effects=["Burning"])


def test_its_dice_are_the_gm_s(game):
    game.run("set", "Ana", rolls="table")
    game.run("effect", "Ana", "Burning", damage="1d6", for_="1 turn")
    game.run("turn")
    assert game.questions == []
    assert game.facts("Ana")["health"] < 30


def test_the_same_name_replaces_it(game):
    game.run("effect", "Ana", "Brûlure", damage=5)
    game.run("effect", "Ana", "brulure", damage=1)
    game.run("turn")
    game.expect("Ana", health=29, effects=["brulure"])


@pytest.mark.parametrize(
    ("amounts", "dice", "lost"), [((1, 1, 2), [], 4), ((1, "1d6/2"), [5], 3), (("1d4", 2), [3], 5)]
)
def test_a_plugin_can_make_one_add_up(new_game, amounts, dice, lost):
    @hookimpl
    def effect_adds_up(name):
        return name == "bleeding"

    game = new_game("health", "effects", local={"gore": plugin(effect_adds_up)})
    game.run("add", "Ana", health=30)
    for amount in amounts:
        game.run("effect", "Ana", "Bleeding", damage=amount)
    game.run("turn", dice=dice)
    game.expect("Ana", health=30 - lost)


def test_its_modifier_bears_on_d100_rolls_and_dice_pools_while_it_lasts(game):
    game.run("effect", ["Ana", "Mo"], "Dazed", modifier=-2, for_="9h")
    game.run("set", "Ana", health=5)
    assert game.run("pool", "Mo", 6) == {"dice": 4}
    game.run("rest", "Ana", for_="8h", dice=[39])
    game.expect("Ana", health=5)
    game.skip("1h")
    assert game.run("pool", "Mo", 6) == {"dice": 6}


def test_advantage_keeps_the_better_roll(game):
    game.run("effect", "Ana", "Stimpak", advantage=True)
    game.run("set", "Ana", health=5)
    game.run("rest", "Ana", for_="8h", dice=[80, 12])
    game.expect("Ana", health=30)


def test_endless_damage_each_turn_holds_up_skips(game):
    game.run("effect", "Ana", "Bleeding", damage=2)
    with pytest.raises(Refused, match="Ana takes damage every turn from Bleeding"):
        game.run("advance", "8h")
    game.run("lift", "Ana", "bleeding")
    game.run("advance", "8h")
    game.expect("Ana", health=30)


def test_an_npc_who_bleeds_for_ever_blocks_no_skip(game):
    game.run("set", "Ark", npc=True)
    game.run("effect", "Ark", "Leak", damage=10)
    game.run("advance", "10y")
    game.expect("Ark", hull=0, effects=["Leak"])
    assert game.log.count("Suffers from Leak") == 103


@pytest.mark.parametrize(
    ("name", "fields", "reason"),
    [
        ("Ana", {"every": "1h"}, "every means nothing without damage"),
        ("Mo", {"type": "bashing"}, "type means nothing without damage"),
        ("Ana", {"damage": 1, "type": "bashing"}, "Ana takes no damage of the type bashing"),
        ("Mo", {"damage": 1, "type": "psychic"}, "bashing, lethal, aggravated"),
        ("Ana", {"damage": 1, "every": "2h", "for_": "1h"}, "before its first damage"),
        ("Ana", {"advantage": True, "disadvantage": True}, "not both"),
        ("Mo", {"advantage": True}, "Give a modifier instead"),
    ],
)
def test_what_could_have_no_effect_is_refused(game, name, fields, reason):
    with pytest.raises(Refused, match=reason):
        game.run("effect", name, "Hex", **fields)


def test_lifting_what_is_not_there_names_what_is(game):
    game.run("effect", "Ana", "Prone")
    with pytest.raises(Refused, match="Present effects: Prone"):
        game.run("lift", "Ana", "Prune")


def test_as_many_as_are_allowed_can_strike_and_end_together(game):
    for number in range(20):
        game.run("effect", "Ana", f"Cut {number}", damage=1, for_="1 turn")
    with pytest.raises(Refused, match="20 effects at most"):
        game.run("effect", "Ana", "One more")
    game.run("turn")
    game.expect("Ana", health=10, effects=[])


def test_it_waits_for_the_shelved_and_its_badge_says_until_when(game):
    game.run("effect", "Ana", "Poison", damage=1, every="1h", for_="2h")
    game.run("shelve", "Ana")
    game.skip("5h")
    game.run("unshelve", "Ana")
    assert [(b["label"], b["until"]) for b in game.card("Ana")["badges"]] == [("Poison", 7 * HOUR)]
    game.skip("1h")
    game.expect("Ana", health=29)


def test_nothing_is_owed_for_the_time_that_the_plugin_was_off(game):
    game.run("effect", "Ana", "Poison", damage=1, every="1h", for_="3h")
    game.run("effect", "Ana", "Curse", damage=2, every="1h")
    game.run("plugins", action="disable", plugin="effects")
    game.skip("5h")
    game.run("plugins", action="enable", plugin="effects")
    game.expect("Ana", health=30, effects=["Curse"])
    game.skip("1h")
    game.expect("Ana", health=28)


def test_so_many_turns_stay_so_many_blows_when_the_turn_changes(new_game):
    game = new_game("d100", options={"clock.turn": "1min"})
    game.run("add", "Ana", health=40, physique=40)
    game.run("effect", "Ana", "Burn", damage=1, for_="3 turns")
    assert "1 damage each turn" in game.log
    game.run("option", "clock.turn", "3s")
    game.skip("5min")
    game.expect("Ana", health=37, effects=[])
