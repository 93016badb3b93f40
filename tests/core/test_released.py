"""Campaigns that releases have saved open whole, for ever. Never rewrite the files in `released`.

Each format has a campaign, its export, and the facts and log that its release showed at each step.
"""

import json
import shutil
from pathlib import Path

import pytest

from convalesce.campaign import GM, Campaign
from convalesce_bridge.importing.exports import import_campaign
from convalesce_bridge.tokens import Tokens
from tests.support import built_in, campaign_with, facts

RELEASED = Path(__file__).parent / "released"
each_format = pytest.mark.parametrize("version", [1])


def load(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def assert_shows(campaign, expected):
    """Later releases may add facts, and lose none."""
    found = facts(campaign)
    assert list(found) == list(expected["facts"])
    for name, known in expected["facts"].items():
        assert {fact: found[name].get(fact) for fact in known} == known
    assert campaign.world.time == expected["time"]


def assert_whole(campaign, expected):
    assert_shows(campaign, expected["now"])
    shown, log = campaign.view().show(GM), campaign.view().recent_log(GM, "en", 1000)
    assert [entry["text"] for entry in log] == expected["log"]
    assert [question["text"] for question in shown["questions"]] == expected["questions"]
    assert [card["orders"] for card in shown["characters"]] == expected["orders"]
    assert dict(campaign.world.options) == expected["options"]
    campaign.run("answer", expected["answer"])
    assert_shows(campaign, expected["after_the_answer"])


@pytest.fixture
def saved(version, tmp_path):
    copy = shutil.copy(RELEASED / f"format-{version}.campaign", tmp_path)
    with Campaign.open(Path(copy), built_in()) as campaign:
        yield campaign, load(f"format-{version}-expected.json")


@each_format
def test_a_campaign_opens_whole_and_its_waiting_skip_goes_on(saved):
    campaign, expected = saved
    token = Tokens(campaign).find(expected["token"])
    assert token.viewer.characters == {"c1"}
    assert Tokens(campaign).reply(token, "first") == expected["reply"]
    assert_whole(campaign, expected)


@each_format
def test_its_history_can_be_redone_and_undone_to_the_start(saved):
    campaign, expected = saved
    campaign.run("redo", {})
    for step in expected["history"]:
        assert_shows(campaign, step)
        campaign.run("undo", {})
    assert (facts(campaign), campaign.head.undo) == ({}, None)


@each_format
def test_an_export_imports_whole(version):
    with campaign_with("none") as campaign:
        import_campaign(campaign, load(f"format-{version}.json"), "export", overwrite=False)
        assert_whole(campaign, load(f"format-{version}-expected.json"))
