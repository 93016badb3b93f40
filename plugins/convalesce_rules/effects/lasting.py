"""The effects that a character is under."""

from collections.abc import Iterator

import attrs

from convalesce import (
    Action,
    Badge,
    Character,
    Fact,
    Modifier,
    Moment,
    Refused,
    Table,
    Text,
    component,
    fold,
    hookimpl,
)

_MOST_AT_ONCE = 20
_TURNS_IN_A_FIGHT = 15


@attrs.frozen(kw_only=True)
class Lasting:
    """One effect. Its `damage`, an amount as typed, lands every so many seconds, or every turn.

    `idle_blows` counts those that found nothing left to take. An effect that a rule named is
    translated, and may be typed as any of the folded names that it is `known_as`.
    """

    name: str
    until: Moment | None = None
    damage: str | None = None
    every: int | None = None
    type: str | None = None
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False
    next_blow: Moment | None = None
    idle_blows: int = 0
    known_as: tuple[str, ...] = ()

    @property
    def label(self) -> Text | str:
        return Text(self.name) if self.known_as else self.name

    def period(self, table: Table) -> int:
        return self.every or table.turn

    def wound_up(self, table: Table) -> "Lasting":
        """The same, with its next blow a period from now, if it has one left."""
        at = table.now + self.period(table)
        strikes = self.damage is not None and (self.until is None or at <= self.until)
        return attrs.evolve(self, next_blow=at if strikes else None)


@component("convalesce.effects")
class Effects:
    lasting: tuple[Lasting, ...] = ()


def effects_of(character: Character) -> tuple[Lasting, ...]:
    """From the oldest."""
    effects = character.get(Effects)
    return effects.lasting if effects else ()


def find(character: Character, name: str) -> Lasting | None:
    wanted = fold(name)
    return next((e for e in effects_of(character) if wanted in (fold(e.name), *e.known_as)), None)


def store(character: Character, effect: Lasting) -> None:
    """In the place of the one that has its name, or last."""
    by_name = {fold(each.name): each for each in (*effects_of(character), effect)}
    if len(by_name) > _MOST_AT_ONCE:
        reason = Text(
            "{name} can be under {limit} effects at most.", name=character.name, limit=_MOST_AT_ONCE
        )
        raise Refused(reason)
    character.put(Effects(lasting=tuple(by_name.values())))


def impose(
    table: Table,
    character: Character,
    name: Text | str,
    *,
    lasts: int | None = None,
    damage: str | None = None,
    every: int | None = None,
    type: str | None = None,  # noqa: A002 - It is the field of `damage`.
    modifier: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
    known_as: tuple[str, ...] = (),
) -> None:
    """Start an effect, in place of any other of that name. Durations are in seconds.

    A `Text` is translated. It may then be typed as any of the names that it is `known_as`.
    """
    if isinstance(name, Text):
        if name.values:
            raise TypeError(f"the name of an effect has no gap, unlike {name!r}")
        known_as, name = (name.id, *known_as), name.id
    effect = Lasting(
        name=name,
        until=None if lasts is None else table.now + lasts,
        damage=damage,
        # So many turns must stay so many blows, whatever a turn comes to last.
        every=every or (table.turn if damage and lasts is not None else None),
        type=type,
        modifier=modifier,
        advantage=advantage,
        disadvantage=disadvantage,
        known_as=tuple(map(fold, known_as)),
    )
    store(character, effect.wound_up(table))
    told = effect.label
    if terms := list(_terms(table, effect)):
        told = Text("{text} ({reasons})", text=told, reasons=terms)
    character.log(Text("New effect: {effect}.", effect=told), tag="effect")


def _terms(table: Table, effect: Lasting) -> Iterator[Text]:
    if damage := effect.damage:
        if effect.every not in (None, table.turn):
            period = Text.duration(effect.period(table))
            yield Text("{damage} damage every {period}", damage=damage, period=period)
        else:
            yield Text("{damage} damage each turn", damage=damage)
    if effect.type:
        yield Text(effect.type)
    if effect.modifier:
        yield Text("{modifier} to rolls", modifier=f"{effect.modifier:+}")
    if effect.advantage or effect.disadvantage:
        yield Text("advantage") if effect.advantage else Text("disadvantage")
    if effect.until is not None:
        turns, odd_seconds = divmod(effect.until - table.now, table.turn)
        if turns <= _TURNS_IN_A_FIGHT and not odd_seconds:
            yield Text("for {count} turn", "for {count} turns", count=turns)
        else:
            yield Text("for {time}", time=Text.duration(effect.until - table.now))


def lift(character: Character, name: str) -> None:
    """End the effect of that name, if there is one."""
    if ended := find(character, name):
        if others := tuple(each for each in effects_of(character) if each.name != ended.name):
            character.put(Effects(lasting=others))
        else:
            character.drop(Effects)
        character.log(Text("The effect ends: {effect}.", effect=ended.label), tag="effect_ended")


@hookimpl
def modify_roll(character: Character) -> Iterator[Modifier]:
    for effect in effects_of(character):
        if effect.modifier or effect.advantage or effect.disadvantage:
            yield Modifier(
                Text("{name}", name=effect.label),
                bonus=effect.modifier,
                advantage=effect.advantage,
                disadvantage=effect.disadvantage,
            )


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    effects = () if character.dead else effects_of(character)
    yield Fact("effects", [effect.name for effect in effects], public=True)
    yield Action(Text("Effect"), "effect")
    for effect in effects:
        name = effect.name
        helps = effect.advantage or effect.modifier > 0
        yield Badge(
            f"effect:{fold(name)}",
            Text("{name}", name=effect.label),
            "danger" if effect.damage else "info" if helps else "warning",
            # Time stands still for the shelved, so there is nothing to count down.
            until=None if character.shelved else effect.until,
        )
        yield Action(Text("Lift: {effect}", effect=effect.label), "lift", {"text": name})
