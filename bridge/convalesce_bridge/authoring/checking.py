"""`plugins check`: reading a plugin for slips, then playing random games against it."""

from __future__ import annotations

import ast
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen
from babel.messages import mofile

from convalesce import Preset, Refused, Text
from convalesce.api.errors import FactClash
from convalesce.api.text import GAP
from convalesce.registry.loading import Loaded, is_spec, marks_of
from convalesce.running.installed import Installed
from convalesce_bridge.authoring.games import Move, as_typed
from convalesce_bridge.authoring.messages import declared_messages, source_messages, unfilled_gaps
from convalesce_bridge.authoring.properties import PROPERTIES
from convalesce_bridge.authoring.trials import Setting, Violation
from convalesce_bridge.language.catalogues import compile_catalogue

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
    read = *_unmarked_hooks(installed, plugin), *_gaps(plugin), *_stale_catalogues(plugin)
    found = {finding.kind: finding for finding in read}
    # Alone with what it requires, then beside each set of rules that a table might start from.
    presets = [Preset("", "", [plugin_id])]
    for preset in installed.presets.values():
        beside = Preset("", "", [*preset.plugins, plugin_id], preset.options)
        try:
            Setting(installed, beside, 0).start().close()
        except FactClash as clash:  # Unlike a conflict that it declares, this is an oversight.
            found.setdefault("describe", Finding("describe", clash.reason))
        except Refused:
            continue
        else:
            presets.append(beside)
    for number, seed in enumerate(seeds):
        progress(number / len(seeds))
        setting = Setting(installed, presets[number % len(presets)], seed, plugin_id)
        moves = setting.random_game(_MOVES_PER_GAME)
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
    rules = setting.installed.rules(
        tuple(sorted(setting.installed.with_requirements(preset.plugins)))
    )
    typed = [as_typed(rules, move) for move in (*needed, *moves, *violation.then)]
    start = f"convalesce new check.campaign --preset none --seed {setting.seed}"
    return Finding(violation.kind, violation.reason, [start, *typed])


def _unmarked_hooks(installed: Installed, plugin: Loaded) -> Iterator[Finding]:
    hooks = vars(installed.all_rules.hook)
    unmarked = [
        name
        for name, function in plugin.members()
        if name in hooks and not (marks_of(function) or is_spec(function))
    ]
    if unmarked:
        yield Finding(
            "hooks", Text("Never called, for lack of @hookimpl: {hooks}.", hooks=unmarked)
        )


def _syntax_trees(plugin: Loaded) -> Iterator[ast.AST]:
    if file := getattr(plugin.source, "__file__", None):
        path = Path(file)
        for source in sorted(path.parent.rglob("*.py")) if path.stem == "__init__" else [path]:
            yield ast.parse(source.read_bytes())


def _gaps(plugin: Loaded) -> Iterator[Finding]:
    for message, gap in (found for tree in _syntax_trees(plugin) for found in unfilled_gaps(tree)):
        yield Finding("text", Text("No value is given for {gap} in: {text}", gap=gap, text=message))


def _stale_catalogues(plugin: Loaded) -> Iterator[Finding]:
    for source in sorted(plugin.locale.glob("*/LC_MESSAGES/messages.po")) if plugin.locale else ():
        compiled = source.with_suffix(".mo")
        try:
            written = _translations(compile_catalogue(source))
            stale = compiled.exists() and written != _translations(compiled.read_bytes())
        except Exception as error:
            yield Finding(
                "catalogue",
                Text("Could not read {file}: {cause}.", file=str(source), cause=str(error)),
            )
            continue
        yield from _gaps_of_their_own(source, written)
        if stale:
            reason = Text(
                "{file} is out of date. Compile it again, or delete it.", file=str(compiled)
            )
            yield Finding("catalogue", reason)


def _gaps_of_their_own(source: Path, translations: Mapping[str, str]) -> Iterator[Finding]:
    for english, translated in translations.items():
        for gap in sorted(set(GAP.findall(translated)) - set(GAP.findall(english))):
            reason = Text(
                "In {file}, the translation has a gap {gap} that the original lacks: {text}",
                file=str(source),
                gap=gap,
                text=english,
            )
            yield Finding("catalogue", reason)


def _translations(compiled: bytes) -> dict[str, str]:
    """The forms of a plural are taken together."""
    messages = mofile.read_mo(io.BytesIO(compiled))
    return {str(message.id): str(message.string) for message in messages if message.id}


def untranslated(installed: Installed, plugin_id: str) -> list[str]:
    """The plugin's messages that have no French."""
    try:
        plugin = installed.plugin(plugin_id)
    except Refused:
        return []
    texts = list(declared_messages(installed, plugin_id))
    texts += [Text(*pair) for tree in _syntax_trees(plugin) for pair in source_messages(tree)]
    french = installed.translator("fr").by(plugin_id)
    plurals = {text.plural for text in texts}  # A preset's labels give the two forms apart.
    lacking = (text.id for text in texts if text.id not in plurals and not french.knows(text))
    return list(dict.fromkeys(filter(None, lacking)))
