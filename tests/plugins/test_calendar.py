"""Real dates: telling them, and reading them."""

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce import DAY, HOUR, Refused, Text, hookimpl
from convalesce.api.errors import PluginFault
from convalesce.views.viewer import GM
from convalesce_bridge.session.view import view_of
from tests.support import FUZZ_ROUNDS, campaign_with, plugin

seeded = settings(derandomize=True, deadline=None, max_examples=FUZZ_ROUNDS * 2, database=None)
START = datetime.date(1925, 2, 27)


def dated(start=START, preset="none"):
    campaign = campaign_with(preset)
    campaign.run("plugins", {"action": "enable", "plugin": "calendar"})
    campaign.run("option", {"name": "calendar.start", "value": str(start)})
    return campaign


@pytest.fixture(scope="module")
def friday():
    with dated() as campaign:
        yield campaign


def meant(campaign, words, forwards=True):
    at = campaign.sandbox().time_meant(words, forwards=forwards)
    return campaign.translator("en")(Text.moment(at))


def test_with_no_date_it_tells_only_day_from_night(new_game):
    game = new_game("calendar")
    assert game.card()["facts"] == {}
    assert [badge["label"] for badge in game.card()["badges"]] == ["Night"]
    with pytest.raises(Refused, match=r"calendar\.start"):
        game.run("advance", until="2 March")


def test_old_lines_are_told_as_dates_in_the_readers_language():
    campaign = campaign_with("d100")
    campaign.run("plugins", {"action": "enable", "plugin": "calendar"})
    campaign.run("add", {"name": "Ana", "health": 12, "physique": 40})
    campaign.run("advance", {"duration": "6h30"})
    campaign.run("damage", {"characters": ["Ana"], "amount": 8})
    campaign.run("advance", {"until": "day 8", "dice": [33, 3, 1]})

    def healed(language):
        log = view_of(campaign).recent_log(GM, language, 9)
        (line,) = (entry for entry in log if entry["message"]["id"].startswith("The wound of"))
        return line["when"], line["text"]

    campaign.run("option", {"name": "calendar.start", "value": "1er mars 1925"})
    assert healed("en") == ("8 March 1925", "The wound of 1 March 1925 heals.")
    assert healed("fr") == ("8 mars 1925", "La blessure du 1er mars 1925 guérit.")
    assert view_of(campaign).show(GM)["date"] == "1925-03-08"
    campaign.run("undo", {})
    assert healed("en") == ("day 8", "The wound of day 1 heals.")


def test_day_and_night_follow_the_options(new_game):
    game = new_game("calendar", options={"calendar.dawn": "5h30", "calendar.dusk": "9pm"})
    seen = []
    for until in "dawn", "20:59", "dusk":
        game.run("advance", until=until)
        seen.append((game.time // HOUR, game.card()["badges"][0]["name"]))
    assert seen == [(5, "day"), (20, "day"), (21, "night")]
    with pytest.raises(Refused, match="Dawn must come before dusk"):
        game.run("option", "calendar.dusk", "5:00")


def test_dates_outlast_the_year_9999():
    campaign = dated("9999-12-31")
    campaign.run("advance", {"until": "29 February 10000"})
    assert (campaign.world.time, view_of(campaign).show(GM)["date"]) == (60 * DAY, "10000-02-29")


def test_dates_as_people_write_them(friday):
    expected = {
        "March 2nd, 1925": "2 March 1925",
        "le 1er août 1925 à 21h": "1 August 1925, 21:00",
        "Mon. 2 Mar. 1925": "2 March 1925",
        "mardi 3 mars": "3 March 1925",
        "the 14th of April at dusk": "14 April 1925, 18:00",
        "1925-03-02T06:30": "2 March 1925, 06:30",
        "25/03/1925": "25 March 1925",
        "03/25/1925": "25 March 1925",
        "5.5.1925": "5 May 1925",
        "15 January": "15 January 1926",
        "29 février": "29 February 1928",
        "juillet": "1 July 1925",
        "Friday": "6 March 1925",
        "samedi midi": "28 February 1925, 12:00",
        "2 weeks": "13 March 1925",
    }
    assert {words: meant(friday, words) for words in expected} == expected


def test_going_back_takes_the_last_such_day(friday):
    assert meant(friday, "25 December", forwards=False) == "25 December 1924"
    assert meant(friday, "Monday", forwards=False) == "23 February 1925"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("04/05/1925", "4 May 1925 or 5 April 1925"),
        ("20 February", "20 February 1925 or 20 February 1926"),
        ("1925-02-26", "not to come"),
        ("29 February 1926", "no such date"),
        ("31/04", "no such date"),
        ("Tuesday 2 March 1925", "is a Monday"),
        ("2 March 25", "expected a time"),
        ("2 jui 1925", "expected a time"),
    ],
)
def test_dates_that_are_refused(friday, words, told):
    with pytest.raises(Refused) as refusal:
        friday.sandbox().play("advance", {"until": words})
    assert told in friday.translator("en")(refusal.value.reason)


@seeded
@given(st.dates(datetime.date(100, 1, 1)), st.sampled_from(["en", "fr"]))
def test_every_date_that_is_told_is_read_back(friday, date, language):
    at = (date - START).days * DAY + 90 * 60
    told = friday.translator(language)(Text.moment(at))
    if language == "en":
        assert told == f"{date.day} {date:%B} {date.year}, 01:30"
    for words in told, f"{date.isoformat()} 1:30":
        assert friday.sandbox().time_meant(words, forwards=True) == at


PIECES = [
    *" ,./-:٣t",
    "0",
    "1",
    "29",
    "31",
    "1925",
    "0000",
    "mar",
    "may",
    "le",
    "er",
    "dawn",
    "lundi",
]


@seeded
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=7).map("".join), st.booleans())
def test_any_text_is_refused_or_names_a_time_that_can_be_told(friday, words, forwards):
    try:
        told = meant(friday, words, forwards)
    except PluginFault:
        raise
    except Refused:
        return
    assert not told.startswith("day")


def test_a_third_party_can_bring_its_own_calendar():
    @hookimpl
    def tell_day(day):
        return Text("Moon {moon}", moon=day) if day < 5 else 1 / 0

    @hookimpl
    def read_day(words):
        return 3 if words == "feast" else None

    campaign = campaign_with("none", house=plugin(tell_day, read_day))
    campaign.run("advance", {"until": "the Feast at noon"})
    assert view_of(campaign).show(GM)["clock"] == "Moon 3, 12:00"
    campaign.run("advance", {"until": "day 9"})
    assert view_of(campaign).show(GM)["clock"] == "day 9"
