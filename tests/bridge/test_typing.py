"""What a GM types with no quotes."""

import pytest

from tests.support import campaign_with

NAMES = ["Marie", "Anne", "Marie Anne", "Smith, John", "Harvey Walters", "Thug 2"]


@pytest.fixture
def game(terminal):
    with campaign_with("mixed", terminal.folder / "game.campaign") as campaign:
        for name in NAMES:
            campaign.run("add", {"name": name, "health": 20, "stress": 5})
        campaign.run("add", {"name": "Vic", "nature": "vampire"})
        campaign.run("plugins", {"action": "enable", "plugin": "calendar"})
    return terminal


def play(game, *lines):
    for line in lines:
        game.run(*line.split())
    shown = game.json("show")
    return shown, {card["name"]: card["facts"] for card in shown["characters"]}


def test_names_and_sums(game):
    _, facts = play(
        game,
        "damage harvey,Marie Anne 1d4 + 1 --dice 2",
        "damage Smith, John Thug 2 2d4 --each --dice 1, 1, 2, 2",
        "wound Marie Anne",
        "damage Vic 1 --type aggravé",
    )
    assert [facts[name]["health"] for name in NAMES] == [20, 20, 17, 18, 17, 16]
    assert (facts["Marie Anne"]["major_wounds"], facts["Vic"]["aggravated"]) == (1, 1)


def test_assignments(game):
    _, facts = play(game, "set Anne health = 9 stress += 3", "set Marie --health 8 stress=-2")
    told = [(facts[name]["health"], facts[name]["stress"]) for name in ("Anne", "Marie")]
    assert told == [(9, 8), (8, 3)]


def test_times(game):
    shown, _ = play(
        game,
        "option calendar.start = 27 February 1925",
        "advance 1d6 hours --dice 4",
        "rest --until 1 March at noon Anne",
        "rest --for an hour and a half Marie Anne",
    )
    assert shown["clock"] == "1 March 1925, 13:30"
    assert play(game, "option calendar.start none")[0]["clock"] == "day 3, 13:30"


def test_a_mistake_is_named(game):
    for typed, told in {
        "damage Vic 2 --soak 2": "Did you mean --soaked 2?",
        "damage Thug 2": "Thug 2 is a name",
        "damage Vic 1 --type lethal --type bashing": "--type is given twice",
        "effect Anne Harvey curse": "“Harvey” could be a name or part of the text",
        "set Anne health=": "lacks a fact or its value",
        "set Anne health=1 health=2": "health is given twice",
    }.items():
        assert told in game.run(*typed.split(), status=2).stderr


def test_a_preset_file_is_read_as_typed(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(
        'plugins = ["major_wounds"]\n[options]\nmajor_wounds.heals_at = "HALF"\n'
        'minor_wounds.per_day = "2"\ncalendar.start = 1925-03-15\ncalendar.dawn = 05:30:00\n',
        encoding="utf-8",
    )
    assert campaign_with(str(path)).world.options == {
        "major_wounds.heals_at": "half",
        "minor_wounds.per_day": 2,
        "calendar.start": "1925-03-15",
        "calendar.dawn": "05:30",
    }


def test_a_french_reader_gets_labels_that_set_takes(game):
    game.run("set", "Anne", "santé=-2", "--lang", "fr")
    shown = game.run("show", "Anne", "--lang", "fr", env={"COLUMNS": "500"}).stdout
    assert ("Santé = 18" in shown, "health" in shown) == (True, False)
