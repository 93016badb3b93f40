"""Plugins in a folder, and `plugins check`."""

import shlex
import textwrap

import pytest

from convalesce.registry.sources import entry_point_sources
from convalesce_bridge.authoring import checking
from convalesce_bridge.plugins.discovery import folder_sources, install
from tests.soak import SOAK
from tests.support import built_in

PRELUDE = """
import random
from typing import Any
from convalesce import *

@component("score")
class Score:
    value: Any = 0

def bump(table, character, by=1):
    character.update(Score, value=character[Score].value + by)
"""

FAULTY = {
    "its own dice": (
        "runs",
        """
        @hookimpl
        def on_day_end(table, character):
            bump(table, character, random.SystemRandom().randrange(10**9))
        """,
    ),
    "a deadline that slides": (
        "skips",
        """
        @hookimpl
        def declare():
            return Plugin(only_when_due=True)

        @hookimpl
        def next_due(table):
            return Due(table.now + DAY + 1 - table.now % 2)

        @hookimpl
        def on_day_end(table, character):
            bump(table, character)
        """,
    ),
    "a day that it does not ask for": (
        "skips",
        """
        @hookimpl
        def declare():
            return Plugin(only_when_due=True)

        @hookimpl
        def next_due():
            return ()

        @hookimpl
        def on_day_end(table, character):
            bump(table, character)
        """,
    ),
    "a rest that it does not ask for": (
        "skips",
        """
        @hookimpl
        def declare():
            return Plugin(only_when_due=True)

        @hookimpl
        def on_rest(table, character):
            bump(table, character)
        """,
    ),
    "an independence that it does not have": (
        "independent",
        """
        @hookimpl
        def declare():
            return Plugin(independent=True)

        @hookimpl
        def on_day_end(table, character):
            bump(table, character, len(table.characters))
        """,
    ),
    "an outcome that hides what it uses": (
        "outcome",
        """
        @hookimpl
        def on_day_end(table, character):
            rolled = character.roll("1d20", "Luck", outcome=lambda rolled: rolled.total > 10)
            bump(table, character, rolled.total)
        """,
    ),
    "a tuple that comes back as a list": (
        "save",
        """
        @hookimpl
        def on_damage(character):
            character.put(Score(value=(1, 2)))
        """,
    ),
    "state that undo cannot reach": (
        "undo",
        """
        hits = []

        @extends("add")
        class Reset:
            def apply(self, table, character):
                hits.clear()

        @hookimpl
        def on_damage(character):
            hits.append(1)
            character.put(Score(value=len(hits)))
        """,
    ),
    "a timer that runs away": (
        "timer",
        "@hookimpl\ndef next_due(table): yield Due(table.now + HOUR, then=bump)",
    ),
    "a timer for the coming midnight": (
        "timer",
        "@hookimpl\ndef next_due(table): yield Due(table.next_day_end, then=bump)",
    ),
    "a gap with no value": ("text", "@hookimpl\ndef on_revive(character): Text('Hi, {name}.')"),
    "a button for nothing": ("describe", "@hookimpl\ndef describe(): yield Action('Go', 'go')"),
    "a fact twice": ("describe", "@hookimpl\ndef describe(): yield Fact('health', 99)"),
    "a gap": ("text", "@hookimpl\ndef on_damage(character): character.log(Text('{n:+d}', n=1))"),
    "an exception": ("fault", "@hookimpl\ndef on_week_end(): 1 / 0"),
    "a misspelt hook": ("load", "@hookimpl\ndef on_dayend(): ..."),
    "an async hook": ("load", "@hookimpl\nasync def on_day_end(): ..."),
    "a hook with no mark": ("hooks", "def on_day_end(): ..."),
}


def write_rule(folder, body, name="rule"):
    folder.mkdir(exist_ok=True, parents=True)
    (folder / f"{name}.py").write_text(PRELUDE + textwrap.dedent(body), encoding="utf-8")
    return folder


@pytest.mark.parametrize("plugin", built_in().plugins)
def test_every_built_in_plugin_passes(plugin):
    assert checking.problems(built_in(), plugin, range(6 if SOAK else 1), lambda done: None) == []
    assert checking.untranslated(built_in(), plugin) == []


@pytest.mark.parametrize(("kind", "body"), FAULTY.values(), ids=FAULTY)
def test_each_fault_is_caught(tmp_path, kind, body):
    installed = install(entry_point_sources() + folder_sources(write_rule(tmp_path, body)))
    findings = checking.problems(installed, "rule", range(6 if SOAK else 2), lambda _: None)
    assert kind in {found.kind for found in findings}


def test_the_commands_that_a_report_gives_reproduce_it(terminal):
    rules = write_rule(terminal.folder / "rules", "@hookimpl\ndef on_heal(): 1 / 0")
    report = terminal.json("plugins", "check", "rule", "--plugins-dir", rules, status=1)
    *setup, last = [shlex.split(line)[1:] for line in report["result"]["problems"][0]["commands"]]
    for words in setup:
        terminal.run(*words, "--plugins-dir", rules)
    assert "ZeroDivisionError" in terminal.run(*last, "--plugins-dir", rules, status=1).stderr


def test_a_missing_translation_is_only_a_warning(terminal):
    rules = write_rule(
        terminal.folder / "rules", '@hookimpl\ndef on_heal(character): character.log("Aah.")'
    )
    assert (
        "“Aah.”"
        in terminal.run("plugins", "check", "rule", "--games", 1, "--plugins-dir", rules).stdout
    )


def test_code_comes_from_the_users_folder_and_never_from_beside_a_campaign(
    terminal, tmp_path_factory
):
    config = tmp_path_factory.mktemp("mine")
    write_rule(config / "plugins", "", "trusted")
    trap = "open('sprung', 'w')"
    for folder in terminal.folder, terminal.folder / "plugins":
        write_rule(folder, trap, "trusted")
    terminal.new("d100")
    env = {"CONVALESCE_CONFIG": str(config)}
    terminal.run("plugins", "enable", "trusted", env=env)
    terminal.run("export", "sent.json", env=env)
    assert "trusted is on, but missing" in terminal.run("import", "sent.json").stderr
    assert "without the plugin trusted" in terminal.run("advance", "1d", status=1).stderr
    assert not (terminal.folder / "sprung").exists()


@pytest.mark.parametrize("name", ["blood", "damage", "Bad Name", "../up", "rules"])
def test_a_name_that_would_not_work_writes_nothing(terminal, name):
    terminal.run("plugins", "new", name, status=1)
    assert list(terminal.folder.iterdir()) == []


def test_a_broken_promise_names_the_hook_and_what_to_do(terminal):
    rules = write_rule(terminal.folder / "rules", FAULTY["a rest that it does not ask for"][1])
    told = terminal.run("plugins", "check", "rule", "--games", 2, "--plugins-dir", rules, status=1)
    assert "(on_rest: table.next_rest_end), or drop only_when_due" in told.stdout


def test_a_draft_with_the_id_of_a_built_in_replaces_nothing_and_doctor_names_it(terminal):
    rules = "--plugins-dir", write_rule(terminal.folder / "rules", "", name="armour")
    terminal.new("d100")
    terminal.run("add", "Ana", "--health", 9, "--armour", 2, *rules)
    assert "Health 8/9" in terminal.run("damage", "Ana", 3, *rules).stdout
    assert "Another plugin has the id armour" in terminal.run("doctor", *rules, status=1).stdout
