"""What a wound brings: a row of the book's table, and Bleeding."""

from collections.abc import Iterator

from convalesce import (
    Amount,
    Audience,
    Character,
    Dice,
    Fact,
    Table,
    Text,
    arg,
    extends,
    fold,
    hookimpl,
)
from convalesce_rules.effects import Lasting, effects_of, impose, lift
from convalesce_rules.health import Health

_WOUND_DIE = Dice(1, 10, lowest=0)
_LABEL = Text("Bleeding")
_BLEEDING = ("bleeding", "saignement", "hemorragie")


@hookimpl(optionalhook=True)
def on_major_wound(table: Table, character: Character, count: int = 1) -> None:
    for _ in range(count):
        (row,) = character.roll(_WOUND_DIE, Text("The Wounds table"), by=table).faces
        told = Text("Read row {row} of the book's Wounds table.", row=row)
        character.log(told, tag="wound_table")


@hookimpl
def effect_adds_up(name: str) -> bool | None:
    return name in _BLEEDING or None


def _bleedings(character: Character, *, secret: bool = False) -> list[Lasting]:
    return [
        effect
        for effect in effects_of(character)
        if fold(effect.name) in _BLEEDING and (secret or effect.audience != "gm")
    ]


def _blood_lost(character: Character, *, secret: bool = False) -> int:
    """In a turn. Dice count for the least that they can give."""
    bleedings = _bleedings(character, secret=secret)
    return sum(Amount(effect.damage or "0").minimum for effect in bleedings)


@extends("set")
class SetBleeding:
    bleeding: int | None = arg(_LABEL, default=None, empty=0)

    def apply(self, table: Table, character: Character) -> None:
        if self.bleeding is None:
            return
        character.expect(Health)
        if self.bleeding == _blood_lost(character, secret=True):
            return
        bleedings = _bleedings(character, secret=True)
        names = [effect.name for effect in bleedings]
        for name in names[1:] if self.bleeding else names:
            lift(character, name)
        if self.bleeding:
            name = names[0] if names else _LABEL.id
            known_as = _BLEEDING if name == _LABEL.id else ()
            seen_by: Audience = bleedings[0].seen_by if bleedings else "all"
            damage = str(self.bleeding)
            impose(table, character, name, damage=damage, known_as=known_as, seen_by=seen_by)


@hookimpl
def describe(character: Character) -> Iterator[Fact]:
    if character.has(Health):
        yield Fact("bleeding", _blood_lost(character))
        yield Fact("bleeding", _blood_lost(character, secret=True), audience="gm")
