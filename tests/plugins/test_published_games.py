"""The presets for Call of Cthulhu, Pulp Cthulhu and Mothership, with examples that players cite."""

import re

import pytest

from convalesce import Refused, Text
from convalesce.views.viewer import GM
from convalesce_bridge.forecast.futures import prepare
from convalesce_bridge.session.view import view_of
from tests import catalogues
from tests.support import built_in, campaign_with

each_game = pytest.mark.parametrize("preset", ["cthulhu7", "pulp", "mothership1"])


# Call of Cthulhu


def test_falling_to_zero_with_no_major_wound_is_not_dying(ana):
    game = ana("cthulhu7", health=12)
    game.run("set", "Ana", health=3)
    game.run("damage", "Ana", 4)
    game.expect("Ana", health=0, unconscious=True, dying=False)


def test_a_blow_past_the_maximum_kills(ana):
    ana("cthulhu7", health=11, blow=16).expect("Ana", dead=True)


def test_who_faints_from_a_major_wound_keeps_their_hit_points(ana):
    ana("cthulhu7", blow=10, dice=[41]).expect("Ana", health=10, unconscious=True, dying=False)


def test_the_week_counts_from_the_wound(ana):
    game = ana("cthulhu7")
    game.skip("6d")
    game.run("damage", "Ana", 15, dice=[10])
    game.skip("6d23h")
    assert "Weekly" not in game.log
    game.skip("1h", dice=[8, 1, 1])
    assert "CON 40: 8, Extreme success." in game.log
    game.expect("Ana", health=7, major_wounds=0)


@pytest.mark.parametrize(
    ("bonuses", "penalties", "dice", "told"),
    [
        (2, 0, [85, 70, 30, 1], "85, 75, 35, success"),
        (3, 0, [85, 70, 60], "85, 75, 65, failure"),
        (2, 1, [85, 30, 1], "85, 35, success"),
        (1, 1, [85], "85, failure"),
        (0, 2, [10, 20, 0], "10, 20, 100, fumble"),
    ],
)
def test_bonus_and_penalty_dice_stack_and_cancel(ana, bonuses, penalties, dice, told):
    game = ana("cthulhu7", blow=15, dice=[10])
    for edge, count in ("advantage", bonuses), ("disadvantage", penalties):
        for number in range(count):
            game.run("effect", "Ana", f"{edge} {number}", **{edge: True})
    game.skip("1w", dice=dice)
    assert told in game.log


@pytest.mark.parametrize(
    ("preset", "dice"), [("cthulhu7", [85, 70, 30, 2]), ("cthulhu", [85, 30, 2])]
)
def test_a_hospital_is_one_order_and_stacks_only_in_the_published_game(ana, preset, dice):
    game = ana(preset, blow=15, dice=[10])
    game.run("downtime", "1w", hospital=True, dice=dice)
    game.expect("Ana", health=7)


def test_a_hospital_stands_for_three_orders_which_can_then_change(ana):
    def orders(**given):
        game.run("care", "Ana", **given)
        return [game.card("Ana")["orders"][name] for name in ("rest", "environment", "medical")]

    game = ana("d100")
    assert orders(hospital=True) == ["full", "adequate", True]
    assert orders(rest="none") == ["none", "adequate", True]
    assert orders(hospital=False) == ["partial", "ordinary", False]


def test_the_dying_roll_at_the_campaigns_own_turn(ana):
    game = ana("cthulhu7", blow=12, dice=[20], options={"clock.turn": "10s"})
    game.run("damage", "Ana", 8)
    game.run("turn")
    game.run("turn", dice=[40])
    game.run("turn", dice=[41])
    game.expect("Ana", dead=True)


def test_a_forecast_compares_private_care_with_an_institution():
    with campaign_with("cthulhu7") as campaign:
        campaign.run("add", {"name": "Ana", "health": 12, "sanity": 50})
        campaign.run("sanity", {"characters": ["Ana"], "loss": "10"})
        forecast = prepare(campaign, {"character": "Ana", "weeks": 5, "runs": 200}, GM)
        list(forecast.play_each())
        result = forecast.result(campaign.translator())
    chances = {plan["name"]: plan["recovered_by_week"] for plan in result["comparison"]}
    # One month: therapy helps, and then a Sanity of 41, 42 or 43 is rolled.
    assert chances["as_now"] == [0] * 5
    assert chances["private_care"] == [0, 0, 0, 0, pytest.approx(0.95 * 0.42, abs=0.09)]
    assert chances["institution"] == [0, 0, 0, 0, pytest.approx(0.50 * 0.42, abs=0.09)]


# Pulp Cthulhu


@pytest.mark.parametrize(("face", "unconscious"), [(40, False), (41, True)])
def test_a_heavy_blow_may_stun_a_hero_and_leaves_no_wound(ana, face, unconscious):
    game = ana("pulp", blow=10, dice=[face])
    game.expect("Ana", unconscious=unconscious, dying=False)
    game.skip("2d")
    game.expect("Ana", health=14)


@pytest.mark.parametrize(("blow", "dying"), [(9, False), (10, True)])
def test_a_hero_is_dying_only_if_a_heavy_blow_reaches_zero(ana, blow, dying):
    game = ana("pulp", blow=15, dice=[1])
    game.run("damage", "Ana", blow)
    game.expect("Ana", health=0, unconscious=True, dying=dying)


def test_a_hero_is_treated_for_1d4(ana):
    game = ana("pulp", blow=9)
    game.run("treat", "Ana", "first-aid", skill=50, dice=[50, 4])
    game.run("treat", "Ana", "medicine", skill=50, dice=[50, 4])
    game.expect("Ana", health=19)


# Mothership


def test_six_hours_earn_a_body_save(rip):
    game = rip()
    game.run("damage", "Rip", 16)
    game.run("rest", "Rip", for_="5h59m")
    assert "the rest must last 6 hours" in game.log
    game.run("rest", "Rip", for_="6h", dice=[29])
    game.expect("Rip", health=15, major_wounds=1)


def test_time_alone_heals_nothing_in_space(rip):
    game = rip(physique=80)
    game.run("damage", "Rip", 16)
    game.run("afflict", "Rip", "Haunted")
    game.skip("10w")
    game.expect("Rip", health=14, major_wounds=1, conditions=["Haunted"], stress=2)
    assert game.card("Rip")["due"] == []


@pytest.mark.parametrize(
    ("blow", "anti_armour", "health", "armour"), [(15, False, 13, 0), (3, True, 15, 10)]
)
def test_armour_breaks_unless_reduction_takes_the_blow(rip, blow, anti_armour, health, armour):
    game = rip(armour=10, reduction=3)
    game.run("damage", "Rip", blow, anti_armour=anti_armour)
    game.expect("Rip", health=health, armour=armour)


# Each game's own words and numbers


@pytest.mark.parametrize(
    ("preset", "language", "told", "badge"),
    [
        ("cthulhu7", "en", "Takes 5 damage: HP 0/8.", "1 Major Wound"),
        ("cthulhu7", "fr", "Subit 5 de dégâts\xa0: PV 0/8.", "1 blessure grave"),
        ("mothership1", "en", "A Wound.", "1 Wound"),
        ("mothership1", "fr", "Une Blessure.", "1 Blessure"),
    ],
)
def test_a_game_speaks_its_own_words(preset, language, told, badge):
    with campaign_with(preset) as campaign:
        campaign.run("add", {"name": "Extra", "health": 8})
        campaign.run("set", {"characters": ["Extra"], "health": 5})
        campaign.run("damage", {"characters": ["Extra"], "amount": 5})
        view = view_of(campaign)
        assert told in [entry["text"] for entry in view.recent_log(GM, language, 20)]
        (card,) = view.show(GM, language)["characters"]
        assert badge in [each["label"] for each in card["badges"]]


@each_game
def test_every_label_replaces_a_message_that_exists_and_keeps_its_gaps(preset):
    folder = built_in().plugins["health"].locale
    messages = catalogues.wanted_messages(folder)
    for ours, theirs in built_in().presets[preset].labels.items():
        assert ours in messages or ours in messages.values()
        assert re.findall(r"\{\w+\}", ours) == re.findall(r"\{\w+\}", theirs)


_INVESTIGATOR = (
    "health physique sanity sanity_lost_today intelligence mythos first_aid medicine armour"
)


@pytest.mark.parametrize(
    ("preset", "asked"),
    [
        ("cthulhu7", _INVESTIGATOR),
        ("pulp", _INVESTIGATOR),
        ("mothership1", "health body sanity fear stress min_stress max_wounds armour reduction"),
    ],
)
def test_a_game_asks_only_for_its_own_numbers(preset, asked):
    with campaign_with(preset) as campaign:
        commands = view_of(campaign).commands(GM, campaign.translator())
    (add,) = (command for command in commands if command["name"] == "add")
    fields = (field for field in add["fields"] if field["plugin"] not in ("core", "house_rules"))
    assert {field["name"] for field in fields} == set(asked.split())


@each_game
def test_a_demo_plays_and_its_log_tags_no_option(preset):
    with campaign_with(preset) as campaign:
        for name, args in built_in().presets[preset].demo:
            campaign.run(name, {key: _spelt(value) for key, value in args.items()})
        log = view_of(campaign).recent_log(GM, "en", 200)
    assert any(entry["dice"] for entry in log)
    assert [entry["text"] for entry in log if "[" in entry["text"]] == []


def _spelt(value):
    if isinstance(value, list):
        return [_spelt(item) for item in value]
    return value.id if isinstance(value, Text) else value


def test_an_option_that_the_table_changed_is_still_tagged(ana):
    game = ana("pulp", blow=5, options={"minor_wounds.per_day": 3})
    game.skip("1d")
    assert "[minor_wounds.per_day=3]" in game.log


@pytest.mark.parametrize("field", ["physique", "body", "stress", "max_wounds", "fear"])
def test_a_number_of_the_d100_rules_is_refused_for_a_vampire(new_game, field):
    game = new_game("mothership1", "vampire")
    game.run("add", "Vic", nature="vampire")
    with pytest.raises(Refused):
        game.run("add", "Val", nature="vampire", **{field: 5})
    with pytest.raises(Refused, match="Vic does not follow"):
        game.run("set", "Vic", **{field: 5})
