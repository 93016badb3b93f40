"""What holds of any set of house rules, and the odds of a staged fever."""

import json
from collections import Counter

import pytest

from convalesce.views.viewer import GM
from convalesce_bridge.authoring.trials import snapshot
from convalesce_bridge.forecast.futures import prepare
from convalesce_bridge.session.broadcaster import Broadcaster
from tests.bridge.sessions import Client, player_of
from tests.plugins.house_rules.samples import FEVER, random_entries
from tests.soak import SOAK
from tests.support import campaign_with, facts

SEEDS = range(24 if SOAK else 2)
OPENING = [
    ("effect", {"characters": ["Ana"], "text": "E0"}),
    ("effect", {"characters": ["Ana", "Bo"], "text": "E1"}),
    ("combat", {"action": "start"}),
    ("turn", {}),
    ("combat", {"action": "end"}),
    ("damage", {"characters": ["Ana"], "amount": 21}),
    ("rest", {"characters": ["Ana"], "for": "8h", "through": True}),
    ("set", {"characters": ["Cy"], "dead": True}),
]


def table_with(entries):
    campaign = campaign_with("d100")
    for name in "Ana", "Bo", "Cy":
        campaign.run("add", {"name": name, "health": 40, "physique": 40})
    campaign.run("entries", {"changes": entries})
    return campaign


def skip(campaign, hours):
    campaign.run("advance", {"duration": f"{hours}h", "through": True})


def opened(seed, **how):
    campaign = table_with(random_entries(seed, **how))
    for move in OPENING:
        campaign.run(*move)
    return campaign


@pytest.mark.parametrize("seed", SEEDS)
def test_one_long_skip_equals_many_short_ones(seed):
    long, short = opened(seed), opened(seed)
    skip(long, 200)
    for hours in 1, 7, 16, 24, 3, 100, 49:
        skip(short, hours)
    assert facts(long) == facts(short)
    assert snapshot(long.state) == snapshot(short.state)


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_restores_each_state(seed):
    campaign, states = table_with(random_entries(seed)), []
    for move in [*OPENING, ("downtime", {"duration": "9d", "through": True})]:
        states.append(snapshot(campaign.state))
        campaign.run(*move)
    for state in reversed(states):
        campaign.run("undo", {})
        assert snapshot(campaign.state) == state


@pytest.mark.parametrize("seed", SEEDS)
def test_rules_for_the_gm_alone_tell_a_player_nothing(seed):
    def told(campaign):
        skip(campaign, 50)
        client = Client(Broadcaster("game", campaign), player_of("c1"))
        shown, log = client.call("show"), client.call("log")["log"]
        everything = json.dumps([shown, log, client.call("recap"), client.call("catalogue")])
        assert not [word for word in ("Whisper", "E0", "R1", "coins", "doom") if word in everything]
        return shown["characters"], [(line["time"], line["text"]) for line in log]

    plain = table_with({})
    for move in OPENING[2:]:
        plain.run(*move)
    assert told(opened(seed, seen_by="gm")) == told(plain)


def test_the_forecast_of_a_staged_fever_agrees_with_its_chain():
    campaign = table_with(FEVER)
    campaign.run("effect", {"characters": ["Ana"], "text": "Chills"})
    prepared = prepare(campaign, {"character": "Ana", "weeks": 3, "runs": 4000}, GM)
    list(prepared.play_each())
    found = prepared.result(campaign.translator("en"))

    # From well, through the three stages, to dead. The second stage rolls at -10.
    odds, success, well = Counter({1: 1.0}), {1: 0.4, 2: 0.3, 3: 0.4}, []
    for _ in range(21):
        after = Counter({0: odds[0], 4: odds[4]})
        for stage, chance in success.items():
            after[stage - 1] += odds[stage] * chance
            after[stage + 1] += odds[stage] * (1 - chance)
        odds = after
        well.append(odds[0])
    assert found["margin"] < 0.025
    assert found["recovered_by_week"] == pytest.approx(well[6::7], abs=found["margin"])
    assert found["risks"]["death"] == pytest.approx(odds[4], abs=found["margin"])
