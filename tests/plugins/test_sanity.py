import pytest

from convalesce import Refused


@pytest.fixture
def investigator(new_game):
    def make(sanity=50, preset="cthulhu7", **fields):
        game = new_game(preset)
        known = {"health": 12, "physique": 50, "sanity": sanity, "intelligence": 70}
        game.run("add", "Ana", **known | fields)
        return game

    return make


@pytest.fixture
def patient(investigator):
    """Ana is indefinitely insane, with 40 Sanity."""
    game = investigator()
    game.run("sanity", "Ana", "10")
    return game


@pytest.mark.parametrize(
    ("loss", "dice", "left"),
    [
        ("1/1d6", [60], 59),
        ("1/1d6", [61, 4], 56),
        ("0/1d6", [60], 60),
        ("1d2/1d4+1", [1, 2], 58),
        ("0/1d2+1d2", [100], 56),
        ("1 / 1D6", [96, 2], 58),
        ("3", [], 57),
        ("1d4", [2], 58),
    ],
)
def test_a_loss(investigator, loss, dice, left):
    game = investigator(60)
    game.run("sanity", "Ana", loss, dice=dice)
    game.expect("Ana", sanity=left, insanity="none")
    assert "bout" not in game.log


@pytest.mark.parametrize("loss", ["1/", "/1d6", "1/2/3", "much", "-1", "1/1d0"])
def test_an_unreadable_loss_is_refused(investigator, loss):
    with pytest.raises(Refused, match="is written 3, 1d4 or 1/1d6"):
        investigator().run("sanity", "Ana", loss)


def test_a_fumble_loses_the_most_unrolled_and_then_intelligence_is_rolled(investigator):
    game = investigator(40)
    game.run("sanity", "Ana", "1/1d6", dice=[97, 71])
    game.expect("Ana", sanity=34, insanity="none")
    assert "Sanity 40: 97, fumble" in game.log
    assert "INT 70: 71, failure" in game.log


def test_a_shock_that_is_not_understood_leaves_no_insanity_and_no_mythos(investigator):
    game = investigator()
    game.run("sanity", "Ana", "5", dice=[71])
    game.expect("Ana", sanity=45, insanity="none", mythos=0)


def test_a_shock_that_is_understood_is_insanity_for_some_hours(investigator):
    game = investigator(60)
    game.run("sanity", "Ana", "5", dice=[70, 4])
    assert "bout of madness" in game.log
    game.skip("3h59m")
    game.run("sanity", "Ana", "1")
    assert "bout of madness" in game.log
    game.expect("Ana", insanity="temporary")
    game.skip("1m")
    game.expect("Ana", insanity="none")


def test_a_second_shock_never_shortens_the_first(investigator):
    game = investigator(90)
    game.run("sanity", "Ana", "5", dice=[10, 9])
    game.run("end-bout", "Ana")
    game.run("sanity", "Ana", "5", dice=[10, 1])
    game.skip("8h")
    game.expect("Ana", insanity="temporary")


@pytest.mark.parametrize(("start", "fifth"), [(99, 20), (95, 19), (54, 11), (50, 10)])
def test_the_fifth_is_of_the_days_starting_sanity(investigator, start, fifth):
    """Counting from the running total instead, 99 would break at 17."""
    game = investigator(start)
    for _ in range(fifth - 1):
        game.run("sanity", "Ana", "1")
    game.expect("Ana", insanity="none")
    game.run("sanity", "Ana", "1")
    game.expect("Ana", insanity="indefinite")


def test_a_day_lasts_24_hours_from_its_first_loss_midnight_or_not(investigator):
    game = investigator(40)
    game.skip("23h50")
    game.run("sanity", "Ana", "3")
    game.skip("23h59")
    game.run("sanity", "Ana", "1")
    game.expect("Ana", sanity_lost_today=4, sanity_fifth=8)
    game.skip("1m")
    game.run("sanity", "Ana", "4")
    game.run("sanity", "Ana", "3")
    game.expect("Ana", insanity="none")
    game.run("sanity", "Ana", "1")
    assert "8 lost today, a fifth or more of 36" in game.log


@pytest.mark.parametrize(
    ("command", "fields", "lost"),
    [
        ("rest", {"characters": ["Ana"], "for": "6h"}, 0),
        ("rest", {"characters": ["Ana"], "for": "5h59"}, 4),
        ("advance", {"duration": "8h"}, 4),
        ("downtime", {"duration": "9h"}, 0),
        ("downtime", {"duration": "9h", "rest": "none"}, 4),
        ("sanity-day", {"party": True}, 0),
    ],
)
def test_a_rest_or_the_keepers_word_ends_the_day(investigator, command, fields, lost):
    game = investigator()
    game.run("sanity", "Ana", "4")
    game.run(command, **fields)
    game.expect("Ana", sanity_lost_today=lost)


def test_the_card_shows_the_days_loss_out_of_the_fifth(investigator):
    game = investigator(54)
    game.run("sanity", "Ana", "4")
    assert [badge["label"] for badge in game.card("Ana")["badges"]] == [
        "Sanity lost today: 4 of 11"
    ]
    game.run("sanity-day", "Ana")
    assert game.card("Ana")["badges"] == []
    with pytest.raises(Refused, match="No Sanity has been lost today by Ana"):
        game.run("sanity-day", "Ana")


def test_the_unconscious_are_passed_over_unless_singled_out(investigator):
    game = investigator()
    game.run("set", "Ana", unconscious=True)
    game.run("sanity", party=True, loss="2")
    game.run("add", "Bo", health=10, sanity=70)
    game.run("sanity", party=True, loss="2")
    assert "Is unconscious, and sees nothing." in game.log
    assert (game.facts("Ana")["sanity"], game.facts("Bo")["sanity"]) == (50, 68)
    game.run("sanity", "Ana", "2")
    game.expect("Ana", sanity=48)


def test_so_is_one_in_a_coma(new_game):
    game = new_game("mothership1", "sanity")
    game.run("add", "Rip", health=10, sanity=50)
    game.run("set", "Rip", death_save="coma")
    game.run("sanity", party=True, loss="2")
    game.expect("Rip", sanity=50)


def test_points_regained_do_not_take_back_the_days_losses(investigator):
    game = investigator(40)
    game.run("sanity", "Ana", "4")
    game.run("restore", "Ana", "sanity", 20)
    game.run("sanity", "Ana", "4")
    game.expect("Ana", sanity=52, insanity="indefinite")


def test_indefinite_insanity_outlasts_a_temporary_one(investigator):
    game = investigator()
    game.run("sanity", "Ana", "5", dice=[10, 2])
    game.run("end-bout", "Ana")
    game.run("sanity", "Ana", "5")
    game.skip("1d")
    game.run("sanity", "Ana", "5")
    assert "INT" not in game.log
    game.skip("1d")
    game.expect("Ana", insanity="indefinite")


def test_at_zero_insanity_is_permanent_and_only_a_correction_ends_it(investigator):
    game = investigator(3)
    game.run("care", "Ana", therapy="private")
    game.run("sanity", "Ana", "9")
    game.skip("1y")
    game.expect("Ana", sanity=0, insanity="permanent")
    game.run("set", "Ana", sanity=30)
    game.expect("Ana", insanity="none")


def test_mythos_lowers_the_maximum(investigator):
    game = investigator(80, mythos=10)
    game.run("restore", "Ana", "sanity", 50)
    game.expect("Ana", sanity=89, max_sanity=89)
    game.run("set", "Ana", mythos="+5")
    game.expect("Ana", sanity=84, max_sanity=84, insanity="none")
    with pytest.raises(Refused, match="from 0 to 84"):
        game.run("set", "Ana", sanity=85)


def test_an_extra_has_no_sanity_to_lose(investigator):
    game = investigator()
    game.run("add", "Thug", health=9)
    assert "sanity" not in game.facts("Thug")
    for command, values, fields in [
        ("sanity", ["1"], {}),
        ("restore", ["sanity", 1], {}),
        ("set", [], {"intelligence": 50}),
        ("care", [], {"therapy": "private"}),
    ]:
        with pytest.raises(Refused, match="Thug"):
            game.run(command, "Thug", *values, **fields)


def test_a_party_is_asked_together_and_rolls_once_for_a_whole_encounter(investigator):
    game = investigator()
    game.run("add", "Bo", health=10, sanity=70)
    game.run("set", "Ana,Bo", rolls="table")
    game.run("sanity", party=True, loss="0/1d6")
    assert len(game.questions) == 2
    game.run("answer", "Bo", dice=[70])
    game.run("answer", "Ana", dice=[70, 3])
    assert (game.facts("Ana")["sanity"], game.facts("Bo")["sanity"]) == (47, 70)
    assert game.questions == []


@pytest.mark.parametrize(
    ("therapy", "dice", "sanity", "insanity"),
    [
        ("private", [95, 2, 42], 42, "none"),
        ("private", [95, 2, 43], 42, "indefinite"),
        ("institution", [50, 3, 1], 43, "none"),
        ("institution", [51], 40, "indefinite"),
        ("institution", [96, 6], 34, "indefinite"),
        ("private", [100, 1], 39, "indefinite"),
    ],
)
def test_a_month_of_therapy(patient, therapy, dice, sanity, insanity):
    patient.skip("10d")
    patient.run("care", "Ana", therapy=therapy)
    patient.skip("29d")
    assert "therapy" not in patient.log
    patient.skip("1d", dice=dice)
    patient.expect("Ana", sanity=sanity, insanity=insanity)


def test_a_setback_costs_the_next_month(patient):
    patient.run("care", "Ana", therapy="private")
    patient.skip("90d", dice=[96, 1, 4, 10, 3, 99])
    patient.expect("Ana", sanity=42)
    assert "lost to the setback" in patient.log


def test_only_days_of_therapy_count_whoever_ordered_them(patient):
    patient.run("downtime", "20d", therapy="private")
    patient.skip("100d")
    patient.run("care", "Ana", therapy="private")
    patient.run("shelve", "Ana")
    patient.skip("100d")
    patient.run("unshelve", "Ana")
    patient.skip("9d")
    patient.expect("Ana", sanity=40)
    patient.skip("1d", dice=[10, 3, 10])
    patient.expect("Ana", sanity=43, insanity="none")


def test_the_plugins_return_rolls_no_therapy(patient):
    patient.run("care", "Ana", therapy="private")
    patient.run("plugins", "disable", "sanity")
    patient.skip("100d")
    patient.run("plugins", "enable", "sanity")
    patient.expect("Ana", sanity=40, insanity="indefinite")


def test_therapy_stops_when_there_is_nothing_to_gain(investigator):
    game = investigator(99)
    game.run("care", "Ana", therapy="private")
    game.skip("1000y")
    assert "therapy" not in game.log


def test_a_character_on_the_ladder_can_have_sanity(new_game):
    game = new_game("vampire", "sanity")
    game.run("add", "Mo", nature="mortal", sanity=50)
    game.run("sanity", "Mo", "1/1d6", dice=[70, 3])
    game.expect("Mo", sanity=47)
