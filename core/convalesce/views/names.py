"""Words for the commands, plugins and options that a campaign keeps by their names.

They are found when a line is read, so old logs get them too, and programs keep the names.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable

from convalesce.api.declarations import declaration_of
from convalesce.api.fields import Field, Json, fields_of, spell_value
from convalesce.api.letters import printable
from convalesce.api.text import Text
from convalesce.registry.guard import CORE
from convalesce.registry.installed import Registry
from convalesce.registry.loading import Loaded
from convalesce.state.values import Entry
from convalesce.views.translation import Translator

_NAMED_VALUES = re.compile(r" \w+=.*")


def reworded(entry: Entry, say: Translator, registry: Registry) -> Text:
    """One of the core's own lines, for a reader who types no commands."""
    text = entry.text
    if entry.plugin != CORE or say.in_terminal:
        return text
    match text.id, text.values:
        case "Undone: {command}" | "Redone: {command}", {"command": str(label)}:
            return Text(text.id, command=step_in_words(label, say, registry))
        case "Switched on: {plugins}." | "Switched off: {plugins}.", {"plugins": [*ids]}:
            return Text(text.id, plugins=[_title(str(id_), say, registry) for id_ in ids])
        case "{plugin} gives way to {other}.", ids:
            return Text(text.id, **{gap: _title(str(ids[gap]), say, registry) for gap in ids})
        case "{option} is now {value}.", {"option": str(name), "value": str(words)}:
            field = registry.options.get(name)
            value = field.from_words(words) if field else words
            return Text("New ruling. {ruling}", ruling=ruling(name, value, say, registry))
        case "This halts the skip: {reason}", {"reason": Text() as reason}:
            return reason  # The next line tells of the halt.
        case "Halted with {left} left; “resume” finishes it.", {"left": left}:
            return Text("Halted with {left} left.", left=left)
    return text


def _title(plugin_id: str, say: Translator, registry: Registry) -> str:
    plugin = registry.plugins.get(plugin_id)
    return say.by(plugin_id)(plugin.about.title) if plugin else plugin_id


def ruling(option: str, value: Json, say: Translator, registry: Registry) -> str:
    """What an option decides, and what the table chose."""
    field = registry.options.get(option)
    if field is None:
        return say(Text("{label} = {value}", label=option, value=spell_value(value)))
    say = say.by(option.partition(".")[0])
    label = say(field.label).removesuffix(".")
    told = say(Text("{label}. Here: {value}.", label=label, value=field.tell_value(value)))
    typed = say.in_terminal and say.language == "en"  # The names are English.
    return f"{told} [{option}={printable(spell_value(value))}]" if typed else told


@functools.lru_cache(64)
def step_in_words(label: str, say: Translator, registry: Registry) -> str:
    """A step of the history, which is kept much as one would type it: `damage Ana 3`."""
    return "; ".join(_command_in_words(part, say, registry) for part in label.split("; "))


def _command_in_words(label: str, say: Translator, registry: Registry) -> str:
    name, _, rest = _NAMED_VALUES.sub("", label).partition(" ")
    if name == "import":
        return say(Text("Import: {files}", files=rest))
    # Those already imported come first, as importing every rule would slow each terminal command.
    owner = _owner_of(name, [registry.core, *registry.loaded.values()])
    owner = owner or _owner_of(name, registry.plugins.values())
    if owner is None:
        return label
    cls, say = owner.commands[name], say.by(owner.id)
    if name == "plugins":
        rest = _title(rest.rpartition(" ")[2], say, registry)
    elif name in ("option", "language"):
        rest = ""
    else:
        given = [f for f in fields_of(cls).values() if f.required and not f.names_characters]
        rest = ", ".join(_values_in_words(rest, given, say))
    title = say(declaration_of(cls).title)
    return f"{title} ({rest})" if rest else title


def _owner_of(command: str, plugins: Iterable[Loaded]) -> Loaded | None:
    return next((plugin for plugin in plugins if command in plugin.commands), None)


def _values_in_words(words: str, fields: list[Field], say: Translator) -> list[str]:
    """Read from the end, as far as values are single words. The names and any text come first."""
    values: list[str] = []
    for field in reversed(fields):
        if field.kind == "text" and not field.offer:
            break
        before, _, word = words.rpartition(" ")
        if field.kind == "duration" and not word[:1].isdigit():  # It was rolled: `1d6 hours`.
            break
        words = before
        values.append(say(Text("{text}", text=field.tell_value(field.from_words(word)))))
    return [*filter(None, [words]), *reversed(values)]
