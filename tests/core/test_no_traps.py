"""What a third party can say in a few lines, and the mistakes that are named to them."""

import inspect
from types import SimpleNamespace

import pytest

from convalesce import DAY, Fact, Refused, Stat, Text, arg, extends, hookimpl
from convalesce.views.viewer import GM
from convalesce_bridge.session.view import view_of
from convalesce_rules.health import Health
from tests.bridge.sessions import player_of
from tests.core.written import bonds, hit_locations
from tests.support import campaign_with, plugin

MONTHS = "Frost Thaw Seed Bloom Hay Blaze Reap Vine Mist Dark".split()  # noqa: SIM905
TEN_MONTHS = ", ".join(f"{name} 36" for name in MONTHS)


def length_of(module):
    return len(inspect.getsource(module).splitlines())


@pytest.fixture
def body(new_game):
    game = new_game(local={"locations": hit_locations})
    game.run("add", "Ana", points=20)
    return game


def test_seven_hit_locations_take_sixty_lines(body):
    assert length_of(hit_locations) <= 60
    body.expect("Ana", points=20, max_points=20, chest=8, head=6, left_arm=4)
    body.run("damage", "Ana", 5, dice=[16])
    body.run("damage", "Ana", 2, locations=["head", "chest"])
    body.expect("Ana", points=13, left_arm=0, head=4, chest=6, abdomen=6)
    assert [badge["label"] for badge in body.card("Ana")["badges"]] == ["Useless: left arm"]
    body.run("heal", "Ana", 3)
    body.run("set", "Ana", max_points=30)
    body.expect("Ana", points=16, left_arm=3, head=9)
    body.run("damage", "Ana", 16, dice=[1])
    body.expect("Ana", dead=True)


def test_a_stat_takes_its_maximum_with_it_and_names_it_when_it_is_passed(body):
    body.run("add", "Bo", points="9/12", head=2)
    body.expect("Bo", points=9, max_points=12, head=2, chest=5)
    with pytest.raises(Refused, match="Head can be 4 at most"):
        body.run("set", "Bo", head=5)
    with pytest.raises(Refused, match="No rule could hurt Cy"):
        body.run("add", "Cy")
    with pytest.raises(Refused, match="expected any of right_leg"):
        body.run("damage", "Bo", 1, locations=["tail"])


def test_a_stat_whose_maximum_is_nothing_says_that_they_lack_it(new_game):
    house = plugin()
    house.mana = Stat("mana", maximum=lambda character: 0)
    game = new_game(local={"house": house})
    game.run("add", "Ana")
    with pytest.raises(Refused, match="has no Mana"):
        game.run("set", "Ana", mana=3)


def test_several_choices_are_typed_with_commas(terminal):
    folder = "--plugins-dir", inspect.getfile(hit_locations).rpartition("hit_")[0]
    terminal.new("none")
    terminal.run("plugins", "enable", "hit_locations", *folder)
    terminal.run("add", "Ana", "--points", 20, *folder)
    told = terminal.run("damage", "Ana", 1, "--locations", "Head, left arm", *folder).stdout
    assert "Hit in the left arm. Hit in the head." in told


def test_a_player_lessens_a_loss_of_sanity_in_twenty_lines_and_sees_the_dice_first():
    assert length_of(bonds) <= 20
    with campaign_with("cthulhu7", bonds=bonds) as campaign:
        campaign.run("add", {"name": "Ana", "health": 9, "sanity": 60, "bond": 3})
        campaign.run(
            "effect",
            {
                "characters": ["Ana"],
                "text": "Hex",
                "seen_by": "gm",
                "modifier": -5,
                "rolls": "sanity",
            },
        )
        campaign.run("sanity", {"characters": ["Ana"], "loss": "1/1d6", "dice": [70, 6]})
        (asked,) = view_of(campaign).show(player_of("c1"))["questions"]
        assert asked["so_far"] == [
            "Sanity roll. Sanity 60: 70, failure.",
            "Rolled: Sanity lost (1d6: 6).",
        ]
        assert "Hex" in view_of(campaign).show(GM)["questions"][0]["so_far"][0]
        campaign.run("answer", {"character": "Ana", "number": 2}, player_of("c1"))
        facts = view_of(campaign).show(GM)["characters"][0]["facts"]
    assert (facts["sanity"], facts["bond"], facts["insanity"]) == (56, 1, "none")


def test_a_calendar_of_ten_months_of_thirty_six_days(new_game):
    game = new_game(
        "d100", options={"calendar.months": TEN_MONTHS, "calendar.start": "35 Dark 1203"}
    )
    game.run("add", "Ana", health=9)
    game.run("effect", "Ana", "Cursed", for_="1 month")
    assert [badge["until"] for badge in game.card("Ana")["badges"]] == [36 * DAY]
    game.run("advance", "1y")
    assert (game.time, game.facts()["date"]) == (360 * DAY, "1204-10-35")
    game.run("advance", until="2 Frost")
    game.run("advance", "1mo")
    game.run("advance", until="Thaw 2, 1207")
    assert (game.time, game.facts()["date"]) == ((360 + 3 + 36 + 720) * DAY, "1207-02-02")
    assert [badge["name"] for badge in game.card()["badges"]] == ["night"]
    with pytest.raises(Refused, match=r"could mean .* or"):
        game.run("advance", until="1 Thaw")
    with pytest.raises(Refused, match="no such date"):
        game.run("advance", until="37 Seed")


@pytest.mark.parametrize("months", ["Frost", "Frost 36 Thaw 36", "Frost 0", "Frost 9, frost 9", 12])
def test_months_that_make_no_calendar_are_refused(new_game, months):
    with pytest.raises(Refused, match="Frost 36, Thaw 36"):
        new_game("d100").run("option", "calendar.months", months)


def test_a_plugins_own_calendar_keeps_its_year_the_night_and_the_guard(new_game):
    @hookimpl
    def month_and_year():
        return 20, 200

    @hookimpl
    def read_day(table, words, forwards):
        today, step = table.now // DAY + 1, 1 if forwards else -1
        return today + step * (step * (10 - today) % 200) if words == "feast" else None

    game = new_game("d100", local={"feasts": plugin(month_and_year, read_day)})
    game.run("advance", "1y10d")
    assert (game.time, game.card()["badges"][0]["name"]) == (210 * DAY, "night")
    with pytest.raises(Refused, match="could mean day 210 or day 410"):
        game.run("advance", until="the feast")


def test_any_game_can_keep_someone_awake(new_game):
    naps = Stat("naps")

    @hookimpl
    def on_rest(character):
        naps.add(character, 1)

    game = new_game(local={"naps": SimpleNamespace(naps=naps, on_rest=on_rest)})
    for name in "Ana", "Bo":
        game.run("add", name)
    game.run("care", "Bo", rest="none")
    game.run("downtime", "3d")
    game.run("downtime", "3d", rest="none")
    assert [game.facts(name)["naps"] for name in ("Ana", "Bo")] == [3, 0]


def test_a_clash_of_facts_is_refused_before_anyone_is_added(new_game):
    @hookimpl
    def describe(character):
        if character.has(Health):
            yield Fact("major_wounds", 0)

    with pytest.raises(Refused, match=r"cannot be on together: both use the word “major_wounds”"):
        new_game("d100", local={"scars": plugin(describe)})


def test_a_field_cannot_take_over_an_alias(new_game):
    with pytest.raises(Refused, match=r"health and hero cannot be on together.*“hp”.*rename"):
        new_game("d100", local={"hero": SimpleNamespace(hp=Stat("hp"))})

    @extends("add")
    class Vigour:
        vigour: int = arg(default=0, aliases=["physique"])

        def apply(self, table, character):
            pass

    with pytest.raises(Refused, match="“physique”"):
        new_game("d100", local={"hero": plugin(Vigour)})


def test_a_stat_that_cannot_be_found_is_named(new_game):
    @hookimpl
    def on_damage(character):
        Stat("scars").add(character, 1)

    game = new_game("d100", local={"scars": plugin(on_damage)})
    game.run("add", "Ana", health=9)
    with pytest.raises(Refused, match=r"Stat\('scars'\) is not .* top level of your module"):
        game.run("damage", "Ana", 1)


def test_a_stat_that_is_listed_and_not_restored_says_what_to_do(new_game):
    @hookimpl
    def restorable_stats():
        return ["Willpower"]

    @hookimpl
    def restore_points(character):
        character.log(Text("It forgets to answer."))

    game = new_game("d100", local={"will": plugin(restorable_stats, restore_points)})
    game.run("add", "Ana", health=9)
    with pytest.raises(Refused, match="restore_points must return True for “willpower”"):
        game.run("restore", "Ana", "willpower", 1)
