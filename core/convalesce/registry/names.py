"""Who gets each name, among the plugins that a campaign has on."""

from __future__ import annotations

from collections.abc import Iterable

from convalesce.api import hooks
from convalesce.api.errors import Refused
from convalesce.api.fields import fields_of
from convalesce.api.text import Text
from convalesce.registry.hooks import CORE_SPECS
from convalesce.registry.loading import Loaded, Name

# Words that the ways in have used for themselves since 1.0.0. None may be added: a newer word
# must give way to a plugin's.
RESERVED_COMMANDS = frozenset(
    """backup demo doctor export forecast foundry import invite log new planarally recap redo
    revoke serve show tabletop undo""".split()  # noqa: SIM905
)
RESERVED_FIELDS = frozenset(
    {"campaign", "dice", "full", "help", "json", "lang", "party", "plugins_dir", "trace"}
)


def extended_command(command: str) -> str:
    """The command whose added fields this one takes: `downtime` takes care orders."""
    return "care" if command == "downtime" else command


def core_names(core: Loaded) -> set[Name]:
    """The names that no plugin may have."""
    names = {Name("command", word) for word in (*core.commands, *RESERVED_COMMANDS)}
    names |= {Name("hook", word) for word in CORE_SPECS.keys() - hooks.GIVING_WAY}
    for command, cls in core.commands.items():
        names |= {Name(extended_command(command), w) for w in (*fields_of(cls), *RESERVED_FIELDS)}
    return {name for name in names if not core.gives_up(name.word)}


def check_names(plugin: Loaded, taken: set[Name]) -> None:
    for name in taken.intersection(plugin.names()):
        raise Refused(
            Text(
                "The name {name} ({kind}) is taken by {owner}.",
                name=name.word,
                kind=name.kind,
                owner="core",
            )
        )
    for cls in plugin.commands.values():
        if reserved := sorted(RESERVED_FIELDS.intersection(fields_of(cls))):
            raise Refused(Text("Every command has a field named {name} already.", name=reserved[0]))


def clash(first: str, second: str, word: str) -> Text:
    return Text(
        "The plugins {first} and {second} cannot be on together: both use the word “{word}”.",
        first=first,
        second=second,
        word=word,
    )


def resolve(plugins: Iterable[Loaded]) -> tuple[dict[Name, str], dict[str, Text]]:
    """The owner of each name, and the reason for each plugin that must be left out.

    Of two that clash, the one that gives way is left out, else a third party's, else the later.
    """
    by_id = {plugin.id: plugin for plugin in plugins}
    owners: dict[Name, str] = {}
    left_out: dict[str, Text] = {}
    for plugin in sorted(by_id.values(), key=lambda p: (p.about.gives_way is True, not p.built_in)):
        names = list(plugin.names())
        steps_aside = plugin.about.gives_way is True
        contested = [
            name
            for name in names
            if name in owners
            and not by_id[owners[name]].gives_up(name.word)
            and (steps_aside or not plugin.gives_up(name.word))
        ]
        if contested:
            left_out[plugin.id] = clash(owners[contested[0]], plugin.id, contested[0].word)
        else:
            owners |= {n: plugin.id for n in names if not (n in owners and plugin.gives_up(n.word))}
    for plugin in by_id.values():  # Each comes after those that it requires.
        for required in left_out.keys() & plugin.about.requires:
            left_out.setdefault(plugin.id, left_out[required])
    return {name: owner for name, owner in owners.items() if owner not in left_out}, left_out
