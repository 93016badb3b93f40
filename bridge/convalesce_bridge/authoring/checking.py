"""`plugins check`: reading a plugin for slips, then playing random games against it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from attrs import frozen

from convalesce.api.declarations import Preset
from convalesce.api.errors import Refused
from convalesce.api.hooks import PROJECT
from convalesce.api.text import Text
from convalesce.host.installed import Installed
from convalesce.host.loading import Loaded
from convalesce.host.messages import declared_messages, source_messages
from convalesce_bridge.authoring.games import Move, as_typed
from convalesce_bridge.authoring.properties import PROPERTIES, Setting, Violation

_MOVES_PER_GAME = 30


@frozen
class Finding:
    kind: str
    reason: Text
    commands: Sequence[str] = ()


def problems(
    installed: Installed, plugin_id: str, seeds: range, progress: Callable[[float], None]
) -> list[Finding]:
    """At most one finding of each kind, each with a short game that shows it."""
    if reason := installed.broken.get(plugin_id):
        return [Finding("load", reason)]
    plugin = installed.plugin(plugin_id)
    found = {finding.kind: finding for finding in _unmarked_hooks(installed, plugin)}
    # Alone with what it requires, then beside each set of rules that a table might start from.
    presets = [None, *installed.presets.values()]
    for number, seed in enumerate(seeds):
        progress(number / len(seeds))
        base = presets[number % len(presets)]
        plugins = [*(base.plugins if base else ()), plugin_id]
        setting = Setting(installed, Preset("", "", plugins, base.options if base else {}), seed)
        moves = setting.random_game(_MOVES_PER_GAME, plugin_id)
        for holds in PROPERTIES:
            if violation := _violation(holds, setting, moves):
                if violation.kind not in found:
                    found[violation.kind] = _explain(holds, setting, moves, violation)
                break  # Later properties mean nothing once an earlier one fails.
    return list(found.values())


def _violation(
    holds: Callable[[Setting, Sequence[Move]], None], setting: Setting, moves: Sequence[Move]
) -> Violation | None:
    try:
        holds(setting, moves)
    except Violation as violation:
        return violation
    return None


def _explain(
    holds: Callable[[Setting, Sequence[Move]], None],
    setting: Setting,
    moves: Sequence[Move],
    violation: Violation,
) -> Finding:
    """Drop every move that the violation does not need."""
    for index in reversed(range(len(moves))):
        fewer = [*moves[:index], *moves[index + 1 :]]
        if (still := _violation(holds, setting, fewer)) and still.kind == violation.kind:
            moves, violation = fewer, still
    preset = setting.preset
    needed = [
        *(Move("plugins", {"action": "enable", "plugin": plugin}) for plugin in preset.plugins),
        *(Move("option", {"name": name, "value": value}) for name, value in preset.options.items()),
    ]
    typed = [as_typed(setting.installed, move) for move in (*needed, *moves, *violation.then)]
    start = f"convalesce new check.campaign --preset none --seed {setting.seed}"
    return Finding(violation.kind, violation.reason, [start, *typed])


def _unmarked_hooks(installed: Installed, plugin: Loaded) -> Iterator[Finding]:
    hooks = vars(installed.rules(tuple(installed.plugins)).hook)
    unmarked = [
        name
        for name, function in plugin.members()
        if name in hooks and not any(hasattr(function, f"{PROJECT}_{m}") for m in ("impl", "spec"))
    ]
    if unmarked:
        yield Finding(
            "hooks", Text("Never called, for lack of @hookimpl: {hooks}.", hooks=unmarked)
        )


def untranslated(installed: Installed, plugin_id: str) -> list[str]:
    """The plugin's messages that have no French."""
    try:
        plugin = installed.plugin(plugin_id)
    except Refused:
        return []
    texts = list(declared_messages(installed, plugin_id))
    if file := getattr(plugin.source, "__file__", None):
        path = Path(file)
        for source in sorted(path.parent.rglob("*.py")) if path.stem == "__init__" else [path]:
            texts += [Text(*pair) for pair in source_messages(ast.parse(source.read_bytes()))]
    french = installed.translator("fr")
    return list(dict.fromkeys(text.id for text in texts if text.id and not french.knows(text)))
