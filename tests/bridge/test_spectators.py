"""A link that sees what is public, and can do nothing."""

import json

import pytest

from convalesce.views.viewer import SPECTATOR
from convalesce_bridge.client import ServerError, connect
from convalesce_bridge.session.broadcaster import Broadcaster
from tests.bridge.sessions import Client
from tests.support import campaign_with


@pytest.fixture
def campaign():
    with campaign_with("cthulhu7") as campaign:
        campaign.run("add", {"name": "Ana", "health": 12, "physique": 41, "sanity": 63})
        campaign.run("add", {"name": "Ghoul", "health": 9, "physique": 50, "npc": True})
        campaign.run("damage", {"characters": ["Ana"], "amount": 2})
        yield campaign


@pytest.fixture
def spectator(campaign):
    return Client(Broadcaster("game", campaign), SPECTATOR)


def test_it_is_offered_nothing_and_can_do_nothing(campaign, spectator):
    campaign.run("combat", {"action": "start"})
    shown, revision = spectator.call("show"), campaign.head.revision
    assert (shown["role"], [card["name"] for card in shown["characters"]]) == ("spectator", ["Ana"])
    assert shown["characters"][0]["actions"] == shown["table"]["actions"] == []
    assert spectator.call("catalogue")["commands"] == []
    for name in [*campaign.rules.commands, "undo"]:
        with pytest.raises(ServerError, match=r"for watching|Only the GM"):
            spectator.command(name)
    assert campaign.head.revision == revision


def test_a_bot_gets_a_public_line_for_each_roll_since_a_revision(campaign, spectator):
    since = campaign.head.revision
    for name in "Ana", "Ghoul":
        campaign.run("check", {"characters": [name], "stat": "physique", "dice": [37]})
    campaign.run("sanity", {"characters": ["Ana"], "loss": "0/1", "dice": [57]})
    log = spectator.call("log", since=since)["log"]
    assert [(line["name"], line["text"].split(": ")[-1]) for line in log] == [
        ("Ana", "success.")
    ] * 2
    assert not any(number in json.dumps(log) for number in ("41", "37", "63", "57"))
    assert spectator.call("log", since=campaign.head.revision) == {"log": []}


def test_a_roll_with_a_private_reason_shows_only_its_dice():
    with campaign_with("d100") as campaign:
        campaign.run("add", {"name": "Ana", "health": 12, "body": 41})
        campaign.run("afflict", {"character": "Ana", "condition": "Fever"})
        campaign.run("advance", {"duration": "1w"})
        log = json.dumps(Client(Broadcaster("game", campaign), SPECTATOR).call("log"))
    assert ("Rolls 1d100." in log, "Fever" in log) == (True, False)


async def test_the_link_is_made_once_listed_and_revoked(terminal):
    terminal.new("d100")
    server = terminal.serve()
    link = terminal.json("invite", "--spectator")["result"]
    assert terminal.json("invite", "--spectator")["result"] == link
    assert "for spectators" in terminal.run("invite").stdout
    assert "has no character" in terminal.run("invite", "Ana", "--spectator", status=1).stderr
    async with connect(server.socket, link["token"]) as client:
        assert (await client.call("show"))["role"] == "spectator"
    terminal.run("revoke", "--link", link["id"])
    assert terminal.json("invite")["result"]["invitations"] == []
