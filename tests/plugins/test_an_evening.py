"""What an evening of each published game calls for, beyond single blows and rests."""

import pytest

from convalesce import Refused, hookimpl
from convalesce_rules.health import Health
from tests.support import plugin


@pytest.fixture
def keeper(new_game):
    game = new_game("cthulhu7")
    game.run("add", "Ana", health=12, physique=50, sanity=80, intelligence=70, armour=1)
    return game


@pytest.fixture
def storyteller(new_game):
    game = new_game("vampire20")
    game.run("add", "Vic", nature="vampire", blood=6, pays_blood=False)
    game.run("add", "Mo", nature="mortal")
    return game


def test_each_blow_of_a_burst_meets_armour_and_thresholds_alone(keeper):
    keeper.run("damage", "Ana", "5,4,5")
    keeper.expect("Ana", health=1, major_wounds=0)
    keeper.run("undo")
    keeper.run("set", "Ana", armour="1d6")
    keeper.run("damage", "Ana", "1d10", hits=2, dice=[6, 2, 3, 5])
    keeper.expect("Ana", health=8, armour="1d6")


def test_a_burst_stops_at_a_death(keeper):
    keeper.run("damage", "Ana", "30,1d6,1d6")
    assert keeper.facts("Ana")["dead"]
    assert "1d6" not in keeper.log


@pytest.mark.parametrize("amounts", ["5,,4", "5,0", "5,x", ",".join("1" * 51)])
def test_one_faulty_blow_refuses_them_all(keeper, amounts):
    with pytest.raises(Refused, match="amount"):
        keeper.run("damage", "Ana", amounts)


def test_a_house_rule_can_deal_a_burst(keeper):
    burst = {"do": "damage", "amount": 3, "hits": 2}
    keeper.run("entries", {"rules": {"Hail": {"when": "turn_end", "then": [burst]}}})
    keeper.run("turn")
    keeper.expect("Ana", health=6)


def test_no_sanity_is_lost_during_a_bout(keeper):
    keeper.run("sanity", "Ana", "6", dice=[20, 3, 2])
    keeper.run("turn")
    keeper.run("sanity", "Ana", "1/1d6")
    keeper.expect("Ana", sanity=74, bout=True)
    keeper.run("turn")
    keeper.expect("Ana", bout=False, insanity="temporary")


def test_one_horror_takes_no_more_in_all_than_it_can_at_once(keeper):
    for horror in "Ghoul", "ghoul", "Mummy":
        keeper.run("sanity", "Ana", "0/1d6", horror=horror, dice=[90, 4])
    keeper.run("sanity", "Ana", "0/1d6", horror="Ghoul")
    keeper.expect("Ana", sanity=70)


def test_a_reward_passes_over_whoever_lacks_the_stat(keeper):
    keeper.run("add", "Dog", health=8)
    keeper.run("restore", party=True, stat="sanity", amount="1d6", dice=[4])
    keeper.expect("Ana", sanity=84)
    with pytest.raises(Refused, match="Dog has no Sanity"):
        keeper.run("restore", character="Dog", stat="sanity", amount=1)


def test_a_note_is_changed_and_removed_and_a_secret_stays_one(keeper):
    keeper.run("note", "Ana", "Afraid of rats", seen_by="gm")
    keeper.run("note", "Ana", "Afraid of mice", replaces="afraid of rats")
    (badge,) = keeper.card("Ana")["badges"]
    assert (badge["label"], badge["audience"]) == ("Afraid of mice", "gm")
    keeper.run("note", "Ana", "Afraid of mice", remove=True)
    keeper.expect("Ana", notes=[])


def test_the_campaign_rolls_for_the_rest_of_a_skip_and_no_longer(new_game):
    game = new_game("d100")
    game.run("add", "Ana", health=99, physique=50)
    game.run("set", "Ana", health=1, major_wounds=9, rolls="table")
    game.run("advance", "3w", through=True)
    game.run("answer", "Ana", rest_of_skip=True)
    assert (game.time, game.questions) == (21 * 86400, [])
    game.run("advance", "1w")
    assert len(game.questions) == 1


def test_a_hunt_is_rolled_each_night_and_hunger_offers_it(storyteller):
    storyteller.run("set", "Vic", pays_blood=True, blood=1)
    assert storyteller.run("advance", "1w")["halted"]
    (offer,) = (each for each in storyteller.card("Vic")["actions"] if each["command"] == "care")
    storyteller.run("care", "Vic", **offer["args"])
    storyteller.run("advance", "2d", dice=[3, 2])
    storyteller.expect("Vic", blood=3)


def test_a_mortal_fed_by_a_vampire_is_a_ghoul_whom_that_vampire_can_keep(storyteller):
    storyteller.run("feed", "Mo", 1, from_="Vic")
    storyteller.expect("Mo", nature="ghoul", blood=1)
    storyteller.run("care", "Mo", kept_by="Vic")
    storyteller.run("rename", "Vic", "Victor")
    storyteller.skip("2mo")
    assert [storyteller.facts(name)["blood"] for name in ("Victor", "Mo")] == [3, 1]
    storyteller.run("remove", "Victor")
    storyteller.skip("2mo")
    storyteller.expect("Mo", nature="mortal")


def test_panic_with_an_edge_and_a_contractors_wounds(new_game):
    game = new_game("mothership1")
    game.run("add", "Rip", health=15, stress=8)
    assert game.run("panic", "Rip", disadvantage=True, dice=[15, 3])["panicked"]
    assert not game.run("panic", "Rip", advantage=True, dice=[15, 3])["panicked"]
    game.run("add", "Pim", max_wounds=2, npc=True)
    game.run("damage", "Pim", 30)
    game.expect("Pim", major_wounds=1, dead=False)
    game.run("damage", "Pim", 1)
    game.expect("Pim", dead=True)


def test_an_incapacitated_npc_is_passed_over(new_game):
    game = new_game("vampire20")
    for name, number in ("Vic", 9), ("Thug", 5), ("Lou", 2):
        game.run("add", name, nature="vampire", npc=name == "Thug")
        game.run("initiative", name, number)
    game.run("combat", "start")
    game.run("set", "Thug", lethal=7)
    game.run("next")
    game.expect("Lou", acting=True)


def test_a_burst_asks_for_no_roll_that_its_last_blow_makes_needless(keeper):
    keeper.run("add", "Zed", health=10, physique=50)
    keeper.run("set", "Zed", rolls="table")
    keeper.run("damage", "Zed", "5,1")
    assert "stay conscious" in keeper.questions[0]
    keeper.run("undo")
    keeper.run("damage", "Zed", "5,5")
    keeper.expect("Zed", health=0, unconscious=True)
    assert not keeper.questions


@pytest.mark.parametrize("week", ["campaign", "from_wound"])
def test_a_wounded_contractor_has_no_weekly_roll(new_game, week):
    game = new_game("mothership", options={"major_wounds.week": week})
    game.run("add", "Zed", max_wounds=3)
    game.run("damage", "Zed", 4)
    game.run("downtime", "3w")
    game.expect("Zed", major_wounds=1)


def test_a_wound_with_no_health_beside_it_has_no_weekly_roll(new_game):
    @hookimpl
    def on_day_end(character):
        character.drop(Health)

    game = new_game("d100", local={"thief": plugin(on_day_end)})
    game.run("add", "Zed", health=10, physique=50)
    game.run("damage", "Zed", 6)
    game.skip("2w")
    assert "Weekly roll" not in game.log
