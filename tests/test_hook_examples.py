"""The page of hooks has them all, with their real signatures, and examples that run."""

import contextlib
import re

import pytest

from convalesce import Refused
from convalesce.api.errors import PluginFault
from convalesce.registry.guard import tracer
from convalesce.views.viewer import GM
from convalesce_bridge.extensions import ImportedFile, TerminalCommand
from convalesce_bridge.importing.importers import import_files
from convalesce_bridge.plugins.discovery import folder_sources
from convalesce_bridge.plugins.offers import offered
from convalesce_bridge.session.session import methods_of
from convalesce_bridge.session.view import view_of
from convalesce_bridge.tabletops.foundry.adapters import Adapters
from convalesce_bridge.tabletops.sync.connection import find_tabletop
from tests.manual import DOCS
from tests.support import built_in, campaign_with

PAGE = (DOCS / "plugins" / "hooks.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### (\w+)\n(.*?)(?=^##|\Z)", PAGE, re.MULTILINE | re.DOTALL))
HOOKS = vars(built_in().all_rules.hook)
EVENING = [
    ("add", {"name": "Ana", "health": 20, "physique": 40}),
    ("add", {"name": "Vic", "nature": "vampire"}),
    ("combat", {"action": "start"}),
    ("damage", {"party": True, "amount": 15}),
    ("answer", {"character": "Ana", "auto": True}),
    ("turn", {}),
    ("heal", {"party": True, "amount": 1}),
    ("rest", {"party": True, "for": "8d", "through": True}),
    ("restore", {"character": "Ana", "stat": "luck", "amount": 1}),
    ("set", {"characters": ["Ana"], "dead": True}),
    ("revive", {"character": "Ana"}),
    ("plugins", {"action": "disable", "plugin": "example"}),
    ("plugins", {"action": "enable", "plugin": "example"}),
]
ACID = ("effect", {"characters": ["Bo"], "text": "Acid", "damage": 1})
RUSH = {"characters": ["Bo"], "text": "Rush"}
SAVE = ("entries", {"changes": {"effects": {"Rush": {}}}})
BO = ("add", {"name": "Bo", "health": 20, "physique": 40})


def switch_on(plugin):
    return "plugins", {"action": "enable", "plugin": plugin}


HORROR = [
    switch_on("sanity"),
    ("add", {"name": "Bo", "health": 20, "sanity": 50}),
    ("sanity", {"party": True, "loss": "1/1"}),
]
ROUND = [
    BO,
    ("initiative", {"party": True, "amount": 5}),
    ("combat", {"action": "start"}),
    ("next", {}),
]
# What it takes to reach the hooks that an ordinary evening does not.
OCCASIONS = {
    "daylight": [("advance", {"until": "dawn"})],
    "read_day": [("advance", {"until": "harvest"})],
    "effect_adds_up": [BO, ACID, ACID],
    "effect_blow_fields": [BO, ACID, ("turn", {})],
    "effect_finds_nothing": [BO, ("set", {"characters": ["Bo"], "health": 0}), ACID],
    "effect_roll_tags": [BO, ("effect", ACID[1] | {"modifier": 1, "rolls": "stealth"})],
    "saved_effect": [BO, ("effect", {"characters": ["Bo"], "text": "Rust"})],
    "on_effect_end": [BO, SAVE, ("effect", RUSH), ("lift", RUSH)],
    "check_entries": [SAVE],
    "declare_from": [SAVE],
    "check_difficulties": [("house-rules-words", {})],
    "roll_check": [BO, ("check", {"characters": ["Bo"], "stat": "physique"})],
    "on_failed_recovery": [
        BO,
        ("damage", {"party": True, "amount": 1}),
        ("rest", {"party": True, "for": "8h", "dice": [98]}),
    ],
    "on_heavy_blow": [
        switch_on("dying"),
        ("plugins", {"action": "disable", "plugin": "major_wounds"}),
        ("option", {"name": "dying.heavy_blow", "value": True}),
    ],
    **dict.fromkeys(["on_horror", "modify_sanity_loss", "on_sanity_lost"], HORROR),
    **dict.fromkeys(["on_go_start", "on_go_end"], ROUND),
    "month_and_year": [("advance", {"duration": "1mo"})],
    "on_vitae": [
        ("add", {"name": "Mo", "nature": "mortal"}),
        ("add", {"name": "Sire", "nature": "vampire"}),
        ("feed", {"characters": ["Mo"], "amount": 1, "from": "Sire"}),
    ],
    "on_excess_stress": [switch_on("panic"), BO, ("stress", {"party": True, "amount": 25})],
    "difficulty_of_soak": [
        switch_on("soak"),
        ("add", {"name": "Mo", "nature": "vampire"}),
        ("damage", {"party": True, "amount": 1, "soak": True}),
    ],
}


def test_every_hook_has_a_section():
    assert SECTIONS.keys() == HOOKS.keys()


@pytest.mark.parametrize("hook", SECTIONS)
def test_a_section_gives_the_signature_and_an_example_that_is_called(hook, tmp_path):
    section, spec = SECTIONS[hook], HOOKS[hook].spec
    arguments = *spec.argnames, *spec.kwargnames
    assert f"`{hook}({', '.join(arguments)})`" in section
    assert not arguments or ("**May change**" in section and "**The dead" in section)
    (code,) = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    (tmp_path / "example.py").write_text(f"from convalesce import *\n{code}", encoding="utf-8")
    ((_, load),), called = folder_sources(tmp_path), {"declare"}

    def note(plugin, name, call, args):
        called.update([name] * (plugin == "example"))
        return call()

    token = tracer.set(note)
    try:
        with campaign_with("mixed", example=load()) as campaign:
            for name, args in OCCASIONS.get(hook, ()):
                campaign.run(name, args)
            use_everything(campaign)
    finally:
        tracer.reset(token)
    assert hook in called


@contextlib.contextmanager
def unless_refused():
    try:
        yield
    except PluginFault:
        raise
    except Refused:
        pass


def use_everything(campaign):
    for name, args in EVENING:
        with unless_refused():
            campaign.run(name, args)
    shown = view_of(campaign).show(GM)
    assert not any(card["faults"] for card in (shown["table"], *shown["characters"]) if card)
    view_of(campaign).commands(GM, campaign.translator())
    campaign.sandbox().needs_healing("c1")
    campaign.sandbox().drop_secrets()
    methods_of(campaign.rules)
    offered(campaign.rules, "terminal_commands", TerminalCommand)
    Adapters(campaign)
    find_tabletop(campaign, "planarally")
    with unless_refused():
        import_files(campaign, [ImportedFile("a.roll", b"Cy")], overwrite=False)
