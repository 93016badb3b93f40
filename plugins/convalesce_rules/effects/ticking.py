"""What effects do as time passes."""

import functools
from collections.abc import Iterator

from attrs import evolve

from convalesce import Amount, Character, Due, Table, Text, hookimpl
from convalesce_rules.effects.lasting import Lasting, effects_of, lift, store

# Under some rules nobody dies of it, and a year has ten million turns.
_MOST_IDLE_BLOWS = 100


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    for effect in effects_of(character):
        name = effect.label
        if effect.next_blow is not None:
            why = Text("Damage: {effect}", effect=name)
            yield Due(effect.next_blow, why, then=functools.partial(_strike, effect))
        if effect.until is not None:  # After the blow, since the last period has one too.
            why = Text("End: {effect}", effect=name)
            yield Due(effect.until, why, then=functools.partial(_end, effect))


def _strike(effect: Lasting, table: Table, character: Character) -> None:
    name, bar = effect.label, character.vital_bar
    idle_blows = effect.idle_blows + (bar is None or bar.value <= 0)
    if idle_blows > _MOST_IDLE_BLOWS:
        store(character, evolve(effect, damage=None, next_blow=None))
        told = Text(
            "{effect} deals no more damage: {limit} of its blows found nothing left to take.",
            effect=name,
            limit=_MOST_IDLE_BLOWS,
        )
        character.log(told, audience="owner")
        return
    store(character, evolve(effect, idle_blows=idle_blows).wound_up(table))
    why = Text("Damage: {effect}", effect=name)
    tally = Amount.parse(effect.damage or "0").roll(character, why, by=table)
    told = Text("Suffers from {effect}.", effect=name)
    if tally.rolls:
        told = Text("Suffers from {effect} ({dice}).", effect=name, dice=str(tally))
    character.log(told)
    character.damage(tally.total, **({"type": effect.type} if effect.type else {}))


def _end(effect: Lasting, table: Table, character: Character) -> None:
    lift(character, effect.name)


@hookimpl
def on_enable(table: Table, character: Character) -> None:
    """No blow is owed for the time that this rule was off."""
    for effect in effects_of(character):
        if effect.next_blow is not None and effect.next_blow <= table.now:
            store(character, effect.wound_up(table))


@hookimpl
def refuse(table: Table, character: Character, action: str) -> Text | None:
    if action != "skip":
        return None
    endless = [
        effect.label
        for effect in effects_of(character)
        if effect.damage and effect.until is None and effect.period(table) <= table.turn
    ]
    if not endless:
        return None
    words = Text(
        "{name} takes damage every turn from {effects}", name=character.name, effects=endless
    )
    return Text.term(words, Text("{problem} (end that with “lift”)", problem=words))


@hookimpl
def needs_healing(character: Character) -> bool:
    return any(effect.next_blow is not None for effect in effects_of(character))
