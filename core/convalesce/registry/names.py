"""Who gets each name, among the plugins that a campaign has on."""

from __future__ import annotations

from collections.abc import Sequence

from convalesce.api.errors import Refused
from convalesce.api.fields import fields_of
from convalesce.api.text import Text
from convalesce.registry.hooks import CORE_SPECS
from convalesce.registry.loading import Loaded, Name

# Words that the ways in use for themselves.
RESERVED_COMMANDS = frozenset(
    """backup demo discord doctor export forecast foundry import invite log new planarally recap
    redo revoke serve show start tabletop undo""".split()  # noqa: SIM905
)
RESERVED_FIELDS = frozenset(
    "campaign dice each full help json lang party plugins_dir trace until".split()  # noqa: SIM905
)


def extended_command(command: str) -> str:
    """The command whose added fields this one takes: `downtime` takes care orders."""
    return "care" if command == "downtime" else command


def core_names(core: Loaded) -> set[Name]:
    """The names that no plugin may have."""
    names = {Name("command", word) for word in (*core.commands, *RESERVED_COMMANDS)}
    names |= {Name("hook", word) for word in CORE_SPECS}
    for command, cls in core.commands.items():
        names |= {Name(extended_command(command), w) for w in (*fields_of(cls), *RESERVED_FIELDS)}
    return names


def check_names(plugin: Loaded, taken: set[Name]) -> None:
    """Refuse a plugin that uses one of the core's own names."""
    words = {name.word for name in taken.intersection(plugin.names())}
    words |= {
        w for cls in plugin.commands.values() for w in RESERVED_FIELDS & fields_of(cls).keys()
    }
    if words:
        raise Refused(Text("The name “{word}” is reserved. Rename it.", word=min(words)))


def clash(first: str, second: str, word: str) -> Text:
    return Text(
        "The plugins {first} and {second} cannot be on together: both use the word “{word}”. "
        "Switch one off, or rename that word in {second}.",
        first=first,
        second=second,
        word=word,
    )


def left_out_of(plugins: Sequence[Loaded]) -> dict[str, Text]:
    """The reason for each plugin that a clash keeps out: a third party's, else the later.

    Two plugins may share a field by inheriting it from the one class that declares it.
    """
    owners: dict[Name, tuple[str, object]] = {}
    left_out: dict[str, Text] = {}
    for plugin in sorted(plugins, key=lambda each: not each.built_in):
        names = plugin.names()
        if taken := [name for name in names if name in owners and owners[name][1] != names[name]]:
            left_out[plugin.id] = clash(owners[taken[0]][0], plugin.id, taken[0].word)
        else:
            owners |= {name: (plugin.id, declarer) for name, declarer in names.items()}
    for plugin in plugins:  # Each comes after those that it requires.
        for required in left_out.keys() & plugin.about.requires:
            left_out.setdefault(plugin.id, left_out[required])
    return left_out
