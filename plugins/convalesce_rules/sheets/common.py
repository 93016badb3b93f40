"""What sheets of every kind have in common."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from convalesce import Refused, Text, fold
from convalesce.sheets import Document, Facts, Status, Unreadable, Update, Write

DEAD = "dead"
"""A fact of the core, and one of Foundry's own statuses."""


def known(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def assumed(fact: str, value: int | str) -> Text:
    return Text("The sheet gives no {fact}: {value} is assumed.", fact=fact, value=value)


def extra(document: Document, path: str, notes: list[Text]) -> int | None:
    """A number that a character can do without, so that a formula there costs only itself."""
    try:
        value = document.number(path)
    except Unreadable as error:
        told = Text(
            "{path} is left out: {value} is no whole number.",
            path=path,
            value=f"{error.value!r:.60}",
        )
        notes.append(told)
        return None
    return None if value is None else max(0, value)


def protection(actor: Document, **ratings: int | None) -> dict[str, int]:
    """A file that gives none leaves the GM's own. In play, none is armour that was taken off."""
    return {name: rating or 0 for name, rating in ratings.items() if rating or actor.live}


def role(
    actor: Document, npcs: Collection[str], things: Collection[str]
) -> tuple[bool, list[Text]]:
    """Whether it is an NPC, in a system whose players have the type `character`, and any note."""
    kind = fold(actor.type)
    if kind in things:
        raise Refused(Text("An actor of the type {type} cannot be hurt.", type=kind))
    if kind == "character" or kind in npcs:
        return kind in npcs, []
    return True, [Text("The type “{type}” is unknown: an NPC is assumed.", type=actor.type[:60])]


def write_fields(paths: Mapping[str, str], changes: Facts) -> Iterator[Write]:
    """Each fact that has a path goes there, and death becomes Foundry's status."""
    if values := {paths[name]: value for name, value in changes.items() if name in paths}:
        yield Update(values)
    if DEAD in changes:
        yield Status(DEAD, changes[DEAD])


def wound_icon(facts: Facts, label: Text, *, wounded: bool) -> Status:
    return Status("convalesce-wound", wounded and not facts[DEAD], label, "icons/svg/blood.svg")


def numbers(actor: Document, paths: Mapping[str, str], *names: str) -> dict[str, int]:
    """The facts among these that have a path, and a number there."""
    return known(**{name: actor.number(paths[name]) for name in names if name in paths})
