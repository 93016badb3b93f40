"""The engine and its file, with no socket."""

import compileall
import statistics
import subprocess
import sys
import sysconfig
from pathlib import Path

import pluggy

import convalesce
import convalesce_bridge
import convalesce_rules
from convalesce import DAY
from convalesce.host.campaign import Campaign
from convalesce.host.engine import Engine
from convalesce.host.viewer import GM
from convalesce_bridge.outlook import forecast
from tests.benchmarks.measuring import Ratio, medians, peak_megabytes
from tests.support import built_in, campaign_with, plugin

HIT = {"characters": ["Ana 1"], "amount": 1}


def party(count, health=1_000_000, blow=0, physique=40, path=None, seed=1):
    campaign = campaign_with("d100", path, seed)
    campaign.run("add", {"name": "Ana", "count": count, "health": health, "physique": physique})
    if blow:
        campaign.run("damage", {"party": True, "amount": blow})
    return campaign


def repeatable(campaign, name, args):
    """A command, saved in memory, that starts from the same state every time."""

    def work():
        state = campaign.state
        campaign.state = type(state)(state.world, dict(state.records))
        campaign.run(name, args)
        campaign.state = state

    return work


def long_sleep(folder):
    campaign = campaign_with("vampire")
    campaign.run("add", {"name": "Vic", "nature": "vampire", "humanity": 1})
    campaign.run("add", {"name": "Mo", "nature": "mortal", "count": 5})
    campaign.run("damage", {"characters": ["Vic"], "amount": 8})
    skips = [repeatable(campaign, "advance", {"duration": time}) for time in ("500y", "1mo")]
    yield Ratio("500 years of torpor / one month", *medians(*skips, rounds=200), 3)


def long_journal(folder, entries=100_000):
    long, short = (party(10, path=folder / f"{name}.campaign") for name in ("long", "short"))
    with long.database.transaction():
        for _ in range(entries):
            long.run("damage", HIT)
    long.database.run("PRAGMA wal_checkpoint(TRUNCATE)")
    both = long, short
    hits = [lambda c=c: c.run("damage", HIT) for c in both]
    yield Ratio("A command, 100,000 journal entries / none", *medians(*hits, rounds=500), 1.2)
    undos = [lambda c=c: c.run("undo", {}) for c in both]
    yield Ratio("An undo, the same", *medians(*undos, rounds=500), 1.2)
    for campaign in both:
        campaign.close()
    opens = [lambda c=c: Campaign.open(c.database.path, built_in()).close() for c in both]
    yield Ratio("Opening the file, the same", *medians(*opens, rounds=200), 1.2)


def crowded_year(folder):
    def year(count, seed):
        skip = {"duration": "1y", "through": True}
        return repeatable(party(count, 20, blow=15, seed=seed), "advance", skip)

    # Luck decides how long a party of 100 takes to heal, so the baseline is the mean of ten.
    years = [year(1000, 0), *(year(100, seed) for seed in range(1, 11))]
    crowd, *parties = medians(*years, rounds=7)
    yield Ratio("A year for 1,000 wounded / for 100: time", crowd, statistics.mean(parties), 11)
    crowd, *parties = map(peak_megabytes, years)
    yield Ratio("The same: memory", crowd, statistics.mean(parties), 11, "MB")


def one_day(folder, days=700):
    manager = pluggy.PluginManager("bare")

    @pluggy.HookspecMarker("bare")
    def on_day_end(table, character): ...

    manager.add_hookspecs(plugin(on_day_end))
    for number in range(5):
        empty = pluggy.HookimplMarker("bare")(lambda table, character: None)
        manager.register(type("Empty", (), {"on_day_end": staticmethod(empty)}), str(number))

    def bare():
        for _ in range(days):
            manager.hook.on_day_end(table=None, character=None)

    # Each stays wounded to the end: Health is far from full, or no roll can succeed but on a 0.
    light, grave = party(1, blow=10_000), party(1, blow=900_000, physique=0)
    for _ in range(10):
        grave.run("wound", {"character": "Ana 1"})
    skip = {"duration": days * DAY, "through": True}
    for label, campaign in ("a major wound", grave), ("a point of Health a day", light):
        times = medians(lambda c=campaign: Engine(c.draft()).play("advance", skip), bare, rounds=30)
        yield Ratio(
            f"A day, with {label} / a pluggy call", *(t * 1000 / days for t in times), 12, "us"
        )


def forecasts(folder, runs=1000):
    campaign = party(1, 20, blow=15)
    args = {"character": "Ana 1", "runs": runs, "compare": False}
    prepared, say = forecast.prepare(campaign, args, GM), built_in().translator("en")
    futures = [prepared.run(run, {}, lambda: None) for run in range(runs)]

    def by_hand():
        for run, future in enumerate(futures):
            duration = future.recovered_after or 26 * 7 * DAY
            Engine(prepared.copy(run)).play("downtime", {"duration": duration, "through": True})

    times = medians(lambda: prepared.play(say, lambda done: None), by_hand, rounds=3)
    yield Ratio("1,000 forecast runs / those days by downtime", *times, 1.2)


def whole_process(folder):
    party(5, path=folder / "cli.campaign").close()
    for package in convalesce, convalesce_rules, convalesce_bridge:
        compileall.compile_dir(Path(package.__file__).parent, quiet=2)
    program = Path(sysconfig.get_path("scripts")) / "convalesce"
    imports = (
        "import pluggy, attrs, cattrs, click, sqlite3, importlib.metadata as m;"
        "m.entry_points(group='convalesce')"
    )
    commands = (
        [program, "damage", "Ana 1", "1", "-c", "cli.campaign"],
        [sys.executable, "-c", imports],
    )
    runs = [
        lambda c=c: subprocess.run(c, cwd=folder, check=True, capture_output=True) for c in commands
    ]
    yield Ratio("convalesce damage, whole process / the imports", *medians(*runs, rounds=25), 2)
