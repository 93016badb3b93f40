"""Every face of every die is played, and the counts are compared with icepool's exact ones."""

import itertools
from collections import Counter

import icepool
import pytest

from convalesce import Character, Modifier, Text, command, hookimpl
from convalesce_rules.health import check
from tests.soak import SOAK
from tests.support import campaign_with, plugin

FUMBLE, FAILURE, SUCCESS, CRITICAL = range(4)


def prober(edge):
    @command("probe")
    class Probe:
        character: Character
        stat: int

        def run(self, table):
            outcome = check(table, self.character, Text("Probe"), Text("Stat"), self.stat, "probe")
            return {"outcome": int(outcome)}

    @hookimpl
    def modify_roll():
        return Modifier("test", advantage=edge > 0, disadvantage=edge < 0)

    return plugin(Probe, modify_roll)


def enumerated(preset, stat, edge, throws):
    with campaign_with(preset, probe=prober(edge)) as campaign:
        campaign.run("add", {"name": "Ana", "health": 10, "physique": 40})
        engine = campaign.sandbox()
        args = {"character": "Ana", "stat": stat}
        results = [engine.play("probe", args | {"dice": list(faces)}) for faces in throws]
    return icepool.Die(Counter(result["outcome"] for result in results)).simplify()


@pytest.mark.parametrize("edge", [0, 1, -1] if SOAK else [0])
@pytest.mark.parametrize("stat", [0, 33, 40, 95] if SOAK else [33])
def test_doubles(stat, edge):
    def judge(tens, units):
        number = 10 * tens + units
        success = number == 0 or (number < stat and number < 90)
        return [[FAILURE, FUMBLE], [SUCCESS, CRITICAL]][success][tens == units]

    one = icepool.map(judge, icepool.z(10), icepool.z(10))
    exact = {0: one, 1: icepool.highest(one, one), -1: icepool.lowest(one, one)}[edge]
    throws = itertools.product(range(100), repeat=1 + abs(edge))
    assert enumerated("d100", stat, edge, throws).equals(exact.simplify())


@pytest.mark.parametrize("edge", [0, 1, -1])
@pytest.mark.parametrize("stat", [0, 4, 49, 50, 99, 110] if SOAK else [49])
def test_cthulhu(stat, edge):
    def judge(units, *tens):
        totals = [10 * digit + units or 100 for digit in tens]
        total = min(totals) if edge > 0 else max(totals)
        if total == 100 or (stat < 50 and total > 95):
            return FUMBLE
        if total == 1 or 5 * total <= stat:
            return CRITICAL
        return SUCCESS if total <= stat else FAILURE

    exact = icepool.map(judge, *[icepool.z(10)] * (2 + abs(edge)))
    throws = itertools.product(range(1, 101), *[range(0, 100, 10)] * abs(edge))
    assert enumerated("cthulhu", stat, edge, throws).equals(exact.simplify())


def over_three_dice(options, name, args, measure):
    with campaign_with("vampire") as campaign:
        campaign.run("add", {"name": "Vic", "nature": "vampire", "stamina": 2, "fortitude": 1})
        for option, value in options.items():
            campaign.run("option", {"name": option, "value": value})
        counts = Counter()
        for faces in itertools.product(range(1, 11), repeat=3):
            engine = campaign.sandbox()
            result = engine.play(name, args | {"dice": list(faces)})
            counts[measure(engine, result)] += 1
    return icepool.Die(counts).simplify()


@pytest.mark.parametrize("ones_cancel", [False, True])
def test_soak(ones_cancel):
    def marked(sandbox, _):
        return sandbox.describe("c1").facts["lethal"]

    die = icepool.d10.map(lambda face: (face >= 6) - (ones_cancel and face == 1))
    exact = (5 - (3 @ die).clip(min_outcome=0)).simplify()
    args = {"characters": ["Vic"], "amount": 5, "soak": True}
    assert over_three_dice({"soak.ones_cancel": ones_cancel}, "damage", args, marked).equals(exact)


@pytest.mark.parametrize("difficulty", [2, 6, 10])
def test_a_pool_with_its_botch(difficulty):
    die = icepool.d10.map(lambda face: icepool.Vector([int(face >= difficulty), int(face == 1)]))
    exact = (3 @ die).map(lambda hits, ones: -1 if ones and not hits else max(0, hits - ones))
    args = {"character": "Vic", "size": 3, "difficulty": difficulty}
    found = over_three_dice({}, "roll", args, lambda _, r: -1 if r["botch"] else r["successes"])
    assert found.equals(exact.simplify())
