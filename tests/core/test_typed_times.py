"""Durations, and times to wait for, as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce import DAY, HOUR, MONTH, WEEK, YEAR, Refused
from convalesce.api.durations import USUAL, Units, parse_typed_duration, spell_duration
from convalesce_bridge.language.french import in_english
from tests.support import FUZZ_ROUNDS, campaign_with


@pytest.mark.parametrize(
    ("typed", "seconds"),
    {
        "1d12h": 36 * HOUR,
        "1d30m": DAY + 1800,
        "1H30M": 5400,
        "1:30": 5400,
        "0:00:20": 20,
        "a week": WEEK,
        "un an": YEAR,
        "an hour": HOUR,
        "3 nuits": 3 * DAY,
        "Deux semaines et trois jours": 17 * DAY,
        "half an hour": 1800,
        "une demi-heure": 1800,
        "½ h": 1800,
        "un quart d’heure": 900,
        "an hour and a half": 5400,
        "two and a half days": 60 * HOUR,
        "une heure et demie": 5400,
        "1 000 ans": 1000 * YEAR,
        "0.125d": 3 * HOUR,
        "1y6mo": YEAR + 6 * MONTH,
        "3 tours": 18,
    }.items(),
)
def test_durations_in_words(typed, seconds):
    assert parse_typed_duration(in_english("duration", typed), Units(6)) == seconds


@pytest.mark.parametrize(
    ("typed", "readings"),
    {
        "1,000 years": "1 year or 1000 years",
        "1.500h": "1 hour, 30 minutes or 8 weeks",
        "1M": r"1 minute \(1min\) or 1 month \(1mo\)",
        "2w 3M": "3 minutes .* or 3 months",
        "1y6m": "6 minutes .* or 6 months",
        "1d10min": "1 day, 10 minutes or the dice “1d10 min”",
    }.items(),
)
def test_two_readings_are_both_named(typed, readings):
    with pytest.raises(Refused, match=readings):
        parse_typed_duration(typed, USUAL)


@settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS, database=None)
@given(st.lists(st.sampled_from([1, 6, 60, 360, 600, HOUR, DAY, WEEK, YEAR]), max_size=3).map(sum))
def test_what_we_spell_has_one_reading(seconds):
    assert parse_typed_duration(spell_duration(seconds), USUAL) == seconds


def test_dice_in_a_duration_are_rolled(new_french_game):
    game = new_french_game()
    for typed, faces, seconds in [
        ("1d6 hours", [4], 4 * HOUR),
        ("1d6 h", [4], 4 * HOUR),
        ("2D4+1 jours", [1, 2], 4 * DAY),
        ("d4w", [2], 2 * WEEK),
        ("1d10minutes", [0], 600),
        ("1d4-1 days", [1], 0),
    ]:
        before = game.time
        game.run("advance", typed, dice=faces)
        assert game.time - before == seconds, typed


def test_dice_are_never_taken_for_days(new_game):
    game = new_game("d100")
    with pytest.raises(Refused, match="no dice"):
        game.run("advance", "1d6 hours 30 min")
    with pytest.raises(Refused, match="no dice"):
        game.run("option", "short_term_recovery.longer_than", "1d6 hours")


@pytest.mark.parametrize(
    ("words", "day", "hour"),
    [
        ("21:00", 2, 21),
        ("9 PM", 2, 21),
        ("12am", 3, 0),
        ("10h", 3, 10),
        ("21h30", 2, 21.5),
        ("minuit", 3, 0),
        ("dawn", 3, 6),
        ("au crépuscule", 2, 18),
        ("day 12", 12, 0),
        ("Jour 12, 06:30", 12, 6.5),
        ("demain à l’aube", 3, 6),
        ("noon tomorrow", 3, 12),
        ("midnight on day 4", 5, 0),
    ],
)
def test_until_from_day_two_at_ten(words, day, hour):
    campaign = campaign_with("none")
    campaign.run("advance", {"duration": "34h"})
    campaign.run("advance", {"until": words})
    assert campaign.world.time == (day - 1) * DAY + hour * HOUR


@pytest.mark.parametrize(
    ("args", "told"),
    [
        ({"until": "day 1"}, "not to come: it is day 1"),
        ({"until": "12"}, "“day 12” or 12:00"),
        ({"until": "25:00"}, "time of day"),
        ({"until": "13pm"}, "time of day"),
        ({"until": "day 99999999"}, "10000 years"),
        ({"until": 3}, "until: expected"),
        ({"until": "dawn", "duration": "2h"}, "not both"),
        ({}, "for how long"),
    ],
)
def test_until_is_refused(args, told):
    with pytest.raises(Refused, match=told):
        campaign_with("none").run("advance", args)


def test_a_rest_until_dawn_is_a_rest_of_that_length(new_game):
    game = new_game("d100")
    game.run("add", "Ana", health=20, physique=40)
    game.run("advance", until="21:00")
    game.run("damage", "Ana", 5)
    game.run("rest", ["Ana"], until="dawn", dice=[12])
    assert (game.time, game.facts("Ana")["health"]) == (30 * HOUR, 20)
