"""Campaigns that releases have saved open whole, for ever. Never rewrite the files in `released`.

Each format has a campaign, its export, and the facts and log that its release showed at each step.
"""

import json
import shutil
from pathlib import Path

import pytest

from convalesce import Text
from convalesce.views.translation import TERMINAL
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.importing.exports import import_campaign
from convalesce_bridge.session.tokens import Tokens
from convalesce_bridge.session.view import view_of
from tests.catalogues import released_messages
from tests.support import built_in, campaign_with, facts

RELEASED = Path(__file__).parent / "released"
each_format = pytest.mark.parametrize("version", [1, 2])
RETOLD = {
    "Pays 1 blood for the night. (×7)": "Pays 1 blood for the night (daily until day 8).",
    "Feeds: +1 blood. (×6)": "Feeds: +1 blood (daily until day 8).",
}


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
    shown, log = view_of(campaign).show(GM), view_of(campaign).recent_log(GM, "en" + TERMINAL, 1000)
    assert [entry["text"] for entry in log] == [RETOLD.get(text, text) for text in expected["log"]]
    assert [question["text"] for question in shown["questions"]] == expected["questions"]
    for card, orders in zip(shown["characters"], expected["orders"], strict=True):
        assert card["orders"].items() >= orders.items()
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


def test_a_halted_skip_with_open_questions_plays_on(tmp_path):
    """1.0.0 asked for two soaks at once, and had one face of the first."""
    copy = Path(shutil.copy(RELEASED / "format-1-halted.campaign", tmp_path))
    with Campaign.open(copy, built_in()) as campaign:
        shown = view_of(campaign).show(GM)
        assert [question["count"] for question in shown["questions"]] == [3, 4]
        assert (shown["skip"]["state"], shown["skip"]["left"]) == ("halted", "2 weeks")
        campaign.run("redo", {})
        campaign.run("answer", {"character": "Vic", "dice": [9, 2, 2]})
        assert facts(campaign)["Vic"]["lethal"] == 1
        campaign.run("answer", {"character": "Vic", "dice": [9, 2, 2, 2]})
        assert facts(campaign)["Vic"]["lethal"] == 2
        # Its order of no rest still holds, so only the two weekly rolls are made.
        resumed = campaign.run("resume", {"dice": [70, 70]})
        assert (resumed.result["time"], facts(campaign)["Anna"]["health"]) == (21 * 86400, 5)
        while campaign.head.undo:
            campaign.run("undo", {})
        assert facts(campaign) == {}
    assert len(list(tmp_path.glob("*.before-upgrade"))) == 1


def test_an_old_log_is_still_french_where_a_line_has_been_reworded():
    french = built_in().translator("fr")
    for messages in released_messages().values():
        assert [
            id_ for id_, plural in messages.items() if not french.knows(Text(id_, plural))
        ] == []
