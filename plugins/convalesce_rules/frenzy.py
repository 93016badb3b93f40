"""A vampire or a ghoul in frenzy ignores wound penalties, for a combat or an hour at most."""

from collections.abc import Iterator

from convalesce import (
    HOUR,
    Action,
    Badge,
    Character,
    Due,
    Fact,
    Moment,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    hookimpl,
)
from convalesce_rules.health_ladder import Ladder

_FRENZY = Text("Frenzy")


@component("convalesce.frenzy", needs=Ladder)
class Frenzied:
    """`in_combat` lets a frenzy end with a combat whose end it missed, as on the shelf."""

    until: Moment
    in_combat: bool

    @property
    def tags(self) -> tuple[str, ...]:
        return ("frenzy",)


@hookimpl
def declare() -> Plugin:
    # A combat's hooks visit everyone, but nobody's frenzy bears on another's.
    return Plugin(title=_FRENZY, requires=["health_ladder"], independent=True)


def _has_an_old_frenzy(character: Character) -> bool:
    ladder = character[Ladder]
    return ladder.ignores_pain and not ladder.set_apart and ladder.nature != "mortal"


def _is_in_frenzy(character: Character) -> bool:
    return character.has(Frenzied) or _has_an_old_frenzy(character)


def _start(table: Table, character: Character) -> None:
    character.put(Frenzied(until=table.now + HOUR, in_combat=table.in_combat))


def _calm(character: Character) -> None:
    character.drop(Frenzied)
    if _has_an_old_frenzy(character):
        character.update(Ladder, ignores_pain=False)


def _end(table: Table, character: Character) -> None:
    _calm(character)
    character.log(Text("The frenzy ends."), tag="frenzy")


@command("frenzy", example="frenzy Vic")
class Frenzy:
    """Start or end a frenzy, in which wounds take no dice. It lasts a combat, or an hour."""

    character: Character = arg("Character")
    end: bool = arg("End it", default=False)

    def run(self, table: Table) -> None:
        character = self.character
        if self.end:
            if not _is_in_frenzy(character):
                raise Refused(Text("{name} is not in frenzy.", name=character.name))
            _end(table, character)
        elif reason := _why_no_frenzy(character):
            raise Refused(reason)
        else:
            _start(table, character)
            character.log(Text("Frenzies: no wound penalty."), tag="frenzy")


def _why_no_frenzy(character: Character) -> Text | None:
    ladder, name = character[Ladder], character.name
    if ladder.nature == "mortal":
        return Text("{name} is mortal, and knows no frenzy.", name=name)
    if _is_in_frenzy(character):
        return Text("{name} is already in frenzy.", name=name)
    if ladder.incapacitated:
        return Text("{name} is Incapacitated, beyond even frenzy.", name=name)
    return character.objection("act")


@extends("set")
class SetFrenzy:
    """A sheet may put anyone in frenzy, such as a werewolf who is a mortal to these rules."""

    frenzy: bool | None = arg(_FRENZY, default=None)

    def apply(self, table: Table, character: Character) -> None:
        if self.frenzy is None or self.frenzy == _is_in_frenzy(character):
            return
        if self.frenzy:
            _start(table, character)
        else:
            _calm(character)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    frenzied = character.get(Frenzied)
    if frenzied and table.in_combat:
        character.update(Frenzied, in_combat=True)
    elif frenzied and frenzied.in_combat:
        _end(table, character)


@hookimpl
def on_combat_start(table: Table) -> None:
    for character in table.characters:
        on_change(table, character)


@hookimpl
def on_combat_end(table: Table) -> None:
    for character in table.characters:
        if character.has(Frenzied):
            _end(table, character)


@hookimpl
def on_revive(character: Character) -> None:
    character.drop(Frenzied)


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    if frenzied := character.get(Frenzied):
        yield Due(frenzied.until, Text("The end of the frenzy"), then=_end)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    if not character.has(Ladder):
        return
    raging, frenzied = _is_in_frenzy(character) and not character.dead, character.get(Frenzied)
    yield Fact("frenzy", raging, public=True)
    if raging:
        yield Badge("frenzy", _FRENZY, "danger", until=frenzied.until if frenzied else None)
        yield Action(Text("End the frenzy"), "frenzy", {"end": True}, pressing=True)
    elif not (character.dead or _why_no_frenzy(character)):
        yield Action(_FRENZY, "frenzy", {"end": False})
