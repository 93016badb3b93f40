"""Seeded random games, with open questions and with plugins switched on and off on the way."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from convalesce import Preset, Refused
from convalesce.views.viewer import GM
from convalesce_bridge.authoring import properties
from convalesce_bridge.authoring.trials import Setting, snapshot
from convalesce_bridge.importing.exports import export_campaign, import_campaign
from convalesce_bridge.session.view import view_of
from tests.soak import SOAK
from tests.support import built_in, campaign_with, exported, facts

RULES = [plugin.id for plugin in built_in().plugins.values() if plugin.about.switchable]
GAMES = st.builds(
    lambda preset, seed: Setting(built_in(), preset, seed),
    st.sampled_from(list(built_in().presets.values()))
    | st.sets(st.sampled_from(RULES), min_size=3).map(lambda ids: Preset("", "", sorted(ids))),
    st.integers(0, 10**6),
)
seeded = settings(derandomize=True, deadline=None, max_examples=40 if SOAK else 4, database=None)


@pytest.mark.parametrize("holds", properties.PROPERTIES)
@seeded
@given(GAMES)
def test_what_holds_of_any_game(holds, setting):
    assert holds(setting, setting.random_game(50)) is None  # It raises Violation otherwise.


def assert_possible(campaign):
    for card in view_of(campaign).show(GM)["characters"]:
        assert_agree(card["facts"], {badge["name"] for badge in card["badges"]})


def assert_agree(found, badges):
    """A fact is read only with those that must come with it, so a missing one fails."""
    for stat in "health", "blood", "willpower":
        if stat in found:
            assert 0 <= found[stat] <= found[f"max_{stat}"]
    if "boxes" in found:
        marks = [found[kind] for kind in ("bashing", "lethal", "aggravated")]
        assert 0 <= min(marks) <= sum(marks) <= found["boxes"]
    if "health" in found:
        assert all(found[stat] is None or found[stat] >= 0 for stat in ("physique", "body"))
    if "conditions" in found:
        assert found["stress"] >= 0
    idle = found["dead"] or found["shelved"]
    if "dying" in found and not idle:
        assert not (found["dying"] and found["stabilised"])
        assert found["unconscious"] or found["health"] > 0
    if (
        "torpor" in found
        and found["nature"] == "vampire"
        and not (idle or "pays_no_blood" in badges)
    ):
        assert found["level"] != "incapacitated" or found["blood"] or found["torpor"]


@seeded
@given(GAMES)
def test_bounds_hold_under_any_commands(setting):
    with setting.start() as campaign:
        for move in setting.random_game(60):
            campaign.run(*move)
            assert_possible(campaign)


@seeded
@given(GAMES)
def test_an_export_imports_whole(setting):
    with setting.start() as campaign, campaign_with("d100") as copy:
        for move in setting.random_game(40):
            campaign.run(*move)
        document = exported(campaign)
        import_campaign(copy, document, "export", overwrite=False)
        assert exported(copy) == document
        assert facts(copy) == facts(campaign)


@seeded
@given(GAMES)
def test_undoing_everything_then_redoing_it(setting):
    with setting.start() as campaign:
        start = snapshot(campaign.state)
        for move in setting.random_game(40):
            campaign.run(*move)
        end = export_campaign(campaign)
        while campaign.head.undo:
            campaign.run("undo", {})
        assert snapshot(campaign.state) == start
        while campaign.head.redo:
            campaign.run("redo", {})
        assert export_campaign(campaign) == end
        with pytest.raises(Refused, match="nothing to redo"):
            campaign.run("redo", {})


@pytest.mark.slow
def test_the_games_reach_every_command_and_ask_questions():
    """Otherwise the properties above would hold of very little."""
    played, commands = set(), built_in().all_rules.commands
    hidden = [name for name, (_, cls) in commands.items() if cls.__convalesce__.hidden]
    for seed in range(60):
        setting = Setting(built_in(), Preset("", "", RULES), seed)
        played |= {move.name for move in setting.random_game(80)}
    rare = {"language", "cure", "wake", "sanity-day"}
    assert commands.keys() - played <= {*rare, *hidden}
