"""Following a tabletop's rounds and order, while the GM also plays here."""

import pytest

from convalesce import TURN
from convalesce_bridge.tabletops.sync import Link, Links, Order, Rounds, Tracker
from tests.support import campaign_with, facts


@pytest.fixture
def campaign():
    with campaign_with("d100") as campaign:
        for name in "Ana", "Bo":
            added = campaign.run("add", {"name": name, "health": 9, "physique": 50})
            Links(campaign, "slate").put(Link(name, added.result["ids"][0]))
        campaign.run("combat", {"action": "start"})
        yield campaign


def order_of(campaign):
    return {name: (each["initiative"], each["acting"]) for name, each in facts(campaign).items()}


def test_a_turn_that_was_ended_here_is_not_ended_again(campaign):
    rounds, turns = Rounds(campaign, "slate"), []
    rounds.reach("fight", 4)
    campaign.run("turn", {})
    campaign.run("turn", {})
    for number in 5, 6, 7, 9:
        rounds.reach("fight", number)
        turns.append(campaign.world.time // TURN)
    assert turns == [2, 2, 3, 5]


def test_only_what_changed_there_is_played(campaign):
    tracker, numbers = Tracker(campaign, "slate"), {"Ana": 12, "Bo": -1, "wall": 3}
    tracker.follow(Order(numbers, "Ana"))
    tracker.follow(Order(numbers, "Bo"))
    assert order_of(campaign) == {"Ana": (12, False), "Bo": (0, True)}
    campaign.run("undo", {})
    tracker.follow(Order(numbers, "Bo"))
    assert order_of(campaign) == {"Ana": (12, True), "Bo": (0, False)}
    campaign.run("set", {"characters": ["Bo"], "dead": True})
    tracker.follow(Order({"Bo": 5}, "Bo"))
    assert (order_of(campaign)["Ana"], campaign.world.time) == ((None, False), 0)


def test_the_same_order_serves_the_next_fight(campaign):
    tracker, order = Tracker(campaign, "slate"), Order({"Ana": 3, "Bo": 7}, "Ana")
    for action in "start", "end", "start":
        campaign.run("combat", {"action": action})
        tracker.follow(order)
    assert order_of(campaign) == {"Ana": (3, True), "Bo": (7, False)}


def test_with_no_plugin_to_keep_an_order_nothing_happens(campaign):
    campaign.run("plugins", {"action": "disable", "plugin": "initiative"})
    revision = campaign.head.revision
    Tracker(campaign, "slate").follow(Order({"Ana": 3}, "Ana"))
    assert campaign.head.revision == revision
