"""Names belong to a campaign."""

import functools
import json

import pytest

from convalesce import (
    Added,
    Fact,
    Plugin,
    Preset,
    Refused,
    arg,
    command,
    component,
    extends,
    hookimpl,
)
from convalesce.running.runner import CommandRunner
from convalesce.state.values import State, World
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.presets import find_preset
from convalesce_bridge.session.view import view_of
from tests.core.test_plugins import declaring
from tests.support import campaign_with, facts, installed_with, plugin

ANA = {"name": "Ana", "health": 20, "physique": 40}


def saying(word, said):
    @command(word)
    class Say:
        def run(self, table):
            return {"said": said}

    Say.__name__ = word
    return Say


def start(installed, preset):
    return Campaign.create(None, installed, find_preset(installed, preset))


def switch(campaign, action, plugin_id):
    return campaign.run("plugins", {"action": action, "plugin": plugin_id})


@extends("damage")
class Elemental:
    type: str = "cold"


@hookimpl
def on_damage(character, blow):
    character.log(f"It is {blow.read(Elemental).type}.")


def test_a_plugin_may_use_the_words_of_one_that_is_off(new_game):
    game = new_game("d100", local={"mine": plugin(saying("mend", "mine"), Elemental, on_damage)})
    game.run("add", **ANA)
    game.run("damage", "Ana", 1, type="acid")
    assert (game.log.endswith("It is acid."), game.run("mend")) == (True, {"said": "mine"})
    with pytest.raises(Refused, match=r"health_ladder and mine cannot be on together.*“type”"):
        game.run("plugins", "enable", "health_ladder")


def test_one_that_is_off_takes_nothing_from_one_that_is_on():
    installed = installed_with(a=plugin(saying("go", "a")), b=plugin(saying("go", "b")))
    with start(installed, "none") as campaign:
        switch(campaign, "enable", "b")
        assert campaign.run("go", {}).result == {"said": "b"}
        with pytest.raises(Refused, match=r"a and b cannot be on together.*“go”"):
            switch(campaign, "enable", "a")
        switch(campaign, "disable", "b")
        switch(campaign, "enable", "a")
        assert campaign.run("go", {}).result == {"said": "a"}


@pytest.mark.parametrize(("fact", "owner"), [("health", "health"), ("dead", "core")])
def test_nobody_overwrites_a_fact(fact, owner):
    @hookimpl
    def describe():
        yield Fact(fact, 99)

    with start(installed_with(thief=plugin(describe)), "d100") as campaign:
        with pytest.raises(Refused, match=f"{owner} and thief cannot be on together.*“{fact}”"):
            switch(campaign, "enable", "thief")
        campaign.run("add", ANA)


def test_a_replacement_does_not_read_or_overwrite_the_data_that_it_is_named_like():
    @component("blood")
    class Thirst:
        pints: int = 3

    @hookimpl
    def on_change(character):
        character.put(character[Thirst])

    @hookimpl
    def describe(character):
        yield Fact("blood", character[Thirst].pints)

    with start(installed_with(thirst=plugin(Thirst, on_change, describe)), "none") as campaign:
        switch(campaign, "enable", "blood")
        campaign.run("add", {"name": "Vic", "nature": "vampire", "blood": 7})
        for off, on, blood in ("blood", "thirst", 3), ("thirst", "blood", 7):
            switch(campaign, "disable", off)
            switch(campaign, "enable", on)
            assert facts(Campaign(campaign.database, campaign.installed))["Vic"]["blood"] == blood


def test_presets_of_one_name_are_told_apart_by_their_plugin():
    def offering(name, plugins):
        return plugin(declaring(presets=[Preset(name, "", plugins)]))

    installed = installed_with(
        a=offering("ours", ["a"]), b=offering("ours", ["b"]), c=offering("d100", ["c"])
    )
    with pytest.raises(Refused, match=r"a\.ours, b\.ours"):
        find_preset(installed, "ours")
    with pytest.raises(Refused, match=r"c\.d100, presets\.d100"):
        find_preset(installed, "d100")
    found = [list(find_preset(installed, name).plugins) for name in ("b.ours", "c.d100")]
    assert found == [["b"], ["c"]]


def test_the_catalogue_offers_only_what_the_campaign_can_use():
    def offered(preset):
        with campaign_with(preset) as campaign:
            commands = view_of(campaign).commands(GM, campaign.translator())
        return {
            c["name"]: {f["name"]: [x["value"] for x in f["choices"]] for f in c["fields"]}
            for c in commands
        }

    assert not {"restore", "mend"} & offered("none").keys()
    assert offered("vampire")["restore"]["stat"] == ["willpower"]
    assert "soak" not in offered("d100")["damage"]


def test_a_local_plugin_is_on_even_if_its_preset_has_its_name(new_game):
    @hookimpl
    def declare():
        return Plugin(presets=[Preset("mine", "", ["health"])])

    assert new_game(local={"mine": plugin(declare, saying("go", "mine"))}).run("go")


@pytest.mark.parametrize("taken", ["armour", "clock", "health"])
def test_a_draft_with_a_taken_id_replaces_nothing_and_is_told_to_rename(terminal, taken):
    (terminal.folder / "rules").mkdir()
    (terminal.folder / "rules" / f"{taken}.py").write_text('"""A draft."""')
    terminal.new("d100")
    added = terminal.run("add", "Ana", "--health", 9, "--armour", 2, "--plugins-dir", "rules")
    assert f"Another plugin has the id {taken}. Rename its file" in added.stderr
    assert terminal.facts("Ana")["armour"] == 2
    assert "Rename" in terminal.run("doctor", "--plugins-dir", "rules", status=1).stdout


def test_a_saved_campaign_whose_plugins_now_clash_opens_whole_and_says_what_to_do(terminal):
    source = """from convalesce import *
GRIT = Stat("grit")
@command("{word}")
class Mine:
    def run(self, table): ...
"""
    (rules := terminal.folder / "rules").mkdir()
    (rules / "mine.py").write_text(source.format(word="shrug"))
    terminal.new("d100")
    run = functools.partial(terminal.run, "--plugins-dir", "rules")
    run("plugins", "enable", "mine")
    run("add", "Ana", "--health", 9, "--grit", 4)
    (rules / "mine.py").write_text(source.format(word="lift"))
    assert "Switch one off, or rename that word in mine" in run("show").stderr
    (rules / "mine.py").write_text(source.format(word="heave"))
    assert json.loads(run("show", "--json").stdout)["characters"][0]["facts"]["grit"] == 4


def test_a_campaign_that_had_a_plugin_which_another_took_over_plays_on():
    state = State(World(plugins=("health_ladder", "soak", "soak_difficulty")))
    runner = CommandRunner(installed_with(), state)
    runner.play("add", {"name": "Mo", "nature": "mortal"})
    blow = {"characters": ["Mo"], "amount": 2, "soak": True, "difficulty": 9, "dice": [9, 8]}
    runner.play("damage", blow)
    assert (runner.describe("c1").facts["lethal"], runner.rules.missing) == (1, [])
    runner.play("plugins", {"action": "disable", "plugin": "soak"})
    assert runner.world.plugins == ("health_ladder",)


def test_a_third_partys_command_can_take_added_fields_as_ours_do(new_game):
    @command("cast")
    class Cast:
        added: Added = arg()

        def run(self, table):
            return dict(self.added)

    @extends("cast")
    class Power:
        power: int = arg(default=0, rolled=True)

    game = new_game(local={"spells": plugin(Cast), "surge": plugin(Power)})
    assert game.run("cast", power="1d6+1", dice=[4]) == {"power": 5}
    broken = installed_with(surge=plugin(Power)).broken["surge"]
    assert broken.id == "No command {name} takes added fields."
