"""The effects that a character is under."""

# mypy: disable-error-code="empty-body"

import functools
from collections.abc import Iterator
from typing import Any, Literal

import attrs

from convalesce import (
    DAY,
    HOUR,
    WEEK,
    Action,
    Amount,
    Audience,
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
    hookspec,
)
from convalesce_rules.common import names_by_audience
from convalesce_rules.scripts.model import Script, Step
from convalesce_rules.scripts.playing import modifiers_of, period_of
from convalesce_rules.scripts.tags import label_of

_MOST_AT_ONCE = 20
_TURNS_IN_A_FIGHT = 15
_MOST_GOES = 100


@attrs.frozen(kw_only=True)
class Lasting:
    """One effect. Its `damage`, an amount as typed, lands every so many seconds, or every turn.

    It is `idle` while its blows would find nothing left to take. `found` is a checksum of the
    character before its last blow on an empty bar. `rolls` are the tags that it bears on, if not
    those of ordinary rolls. An effect that a rule named is translated, and may be typed as any
    of the folded names that it is `known_as`.

    One that is `saved` has its script in the campaign, under its name. It does nothing until its
    `onset`. It `follows` that script's span and audience, counted from `since`, unless the GM
    gave others. Each `dose` of one that stacks is an effect of its own.

    One that has a `grace` is counted in its bearer's goes. That is the time by which `until` was
    put off because their go was over, and it brings no blow.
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
    idle: bool = False
    found: int | None = None
    known_as: tuple[str, ...] = ()
    source: str | None = None
    soak: bool = False
    rolls: tuple[str, ...] = ()
    seen_by: Audience = "all"
    saved: bool = False
    onset: Moment | None = None
    since: Moment | None = None
    follows: tuple[str, ...] = ()
    dose: int = 0
    grace: int | None = None

    def __attrs_post_init__(self) -> None:
        if not self.saved and (self.damage, self.next_blow) != (None, None):
            Amount(self.damage or "")  # Refuses a blow that could not be dealt.

    @property
    def audience(self) -> Audience:
        return self.seen_by if self.onset is None else "gm"

    @property
    def key(self) -> tuple[str, int]:
        return fold(self.name), self.dose

    @property
    def label(self) -> Text | str:
        return Text(self.name) if self.known_as else self.name

    def wound_up(self, table: Table) -> "Lasting":
        """The same, with its next period starting now, if it has one left."""
        script = script_of(table, self)
        if not script.every:
            return attrs.evolve(self, next_blow=None)
        return self.striking_at(table.now + period_of(table, script))

    def striking_at(self, at: int) -> "Lasting":
        is_within = self.until is None or at <= self.until - (self.grace or 0)
        return attrs.evolve(self, next_blow=at if is_within else None)

    def counted_in_goes(self, table: Table, character: Character) -> "Lasting":
        """The same, lasting for as many whole goes as it has turns, if its bearer is in a fight."""
        if self.until is None or not table.in_combat:
            return self
        (turns, odd_seconds), facts = divmod(self.until - table.now, table.turn), character.facts
        if odd_seconds or turns > _MOST_GOES or facts.get("initiative") is None:
            return self
        grace = table.turn if facts.get("acting") or facts.get("has_gone") else 0
        return attrs.evolve(self, until=self.until + grace, grace=grace)


@hookspec(firstresult=True)
def saved_effect(table: Table, name: str) -> Script | None:
    """Give the script of the saved effect that has this name, whatever its case."""


@hookspec
def on_effect_end(table: Table, character: Character, name: str, seen_by: str) -> None:
    """A saved effect has ended, by itself or by being lifted."""


def script_of(table: Table, effect: Lasting) -> Script:
    """What an effect does now. One that is yet to begin, or is no longer saved, does nothing."""
    if not effect.saved:
        return _one_off(
            effect.name,
            effect.seen_by,
            (effect.damage, effect.type, effect.source, effect.soak),
            effect.every,
            (effect.modifier, effect.advantage, effect.disadvantage, effect.rolls),
        )
    saved: Script | None = None
    if effect.onset is None:
        saved = table.hook.saved_effect(table=table, name=effect.name)
    return (saved or Script(effect.name))._replace(seen_by=effect.audience)


@functools.lru_cache(1024)
def _one_off(
    name: str,
    seen_by: Audience,
    blow: tuple[str | None, str | None, str | None, bool],
    every: int | None,
    bearing: tuple[int, bool, bool, tuple[str, ...]],
) -> Script:
    modifier, advantage, disadvantage, rolls = bearing
    script = Script(
        name,
        seen_by,
        modifier=modifier,
        advantage=advantage,
        disadvantage=disadvantage,
        rolls=rolls,
    )
    if blow[0] is None:
        return script
    fields = zip(("amount", "type", "source", "soak"), blow, strict=True)
    step = Step("damage", {field: value for field, value in fields if value})
    return script._replace(every=f"{every}s" if every else "1 turn", then=(step,))


def _without_counts_of_idle_blows(data: dict[str, Any]) -> dict[str, Any]:
    for effect in data["lasting"]:
        effect.pop("idle_blows", None)
    return data


@component("convalesce.effects", migrations=[_without_counts_of_idle_blows])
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
    """In the place of the one that has its name and dose, or last."""
    by_name = {each.key: each for each in (*effects_of(character), effect)}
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
    source: str | None = None,
    soak: bool = False,
    rolls: tuple[str, ...] = (),
    seen_by: Audience = "all",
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
        source=source,
        soak=soak,
        rolls=rolls,
        seen_by=seen_by,
    ).counted_in_goes(table, character)
    forget(character, name)
    store(character, effect.wound_up(table))
    announce_start(table, character, effect)


def announce_start(table: Table, character: Character, effect: Lasting) -> None:
    told = effect.label
    if terms := list(_terms(table, effect)):
        told = Text("{text} ({reasons})", text=told, reasons=terms)
    character.log(
        Text("New effect: {effect}.", effect=told), audience=effect.audience, tag="effect"
    )


def _terms(table: Table, effect: Lasting) -> Iterator[Text]:
    yield from _terms_of_damage(table, effect)
    if effect.modifier:
        yield Text("{modifier} to rolls", modifier=f"{effect.modifier:+}")
    if effect.advantage or effect.disadvantage:
        yield Text("advantage") if effect.advantage else Text("disadvantage")
    if effect.rolls:
        yield Text("only on: {rolls}", rolls=[label_of(tag) for tag in effect.rolls])
    if effect.until is not None:
        span = effect.until - (effect.grace or 0) - table.now
        turns, odd_seconds = divmod(span, table.turn)
        if odd_seconds or turns > (_MOST_GOES if table.in_combat else _TURNS_IN_A_FIGHT):
            yield Text("for {time}", time=Text.duration(span))
        elif table.in_combat:
            yield Text("for {count} round", "for {count} rounds", count=turns)
        else:
            yield Text("for {count} turn", "for {count} turns", count=turns)


def _terms_of_damage(table: Table, effect: Lasting) -> Iterator[Text]:
    if (damage := effect.damage) is None:
        return
    period = effect.every or table.turn
    usual = {
        WEEK: Text("{damage} damage each week", damage=damage),
        DAY: Text("{damage} damage each day", damage=damage),
        HOUR: Text("{damage} damage each hour", damage=damage),
        HOUR // 60: Text("{damage} damage each minute", damage=damage),
        table.turn: Text("{damage} damage each turn", damage=damage),
    }
    other = Text("{damage} damage every {period}", damage=damage, period=Text.duration(period))
    yield usual.get(period, other)
    if effect.type:
        yield Text(effect.type)
    if effect.source:
        yield Text("from {source}", source=effect.source)
    if effect.soak:
        yield Text("with a soak roll")


def lift(character: Character, name: str) -> None:
    """End the effect of that name, if there is one."""
    if ended := find(character, name):
        end(character, [each for each in effects_of(character) if each.name == ended.name])


def end(character: Character, doses: list[Lasting]) -> None:
    keys, first = {dose.key for dose in doses}, doses[0]
    _keep(character, tuple(each for each in effects_of(character) if each.key not in keys))
    told = Text("The effect ends: {effect}.", effect=first.label)
    character.log(told, audience=first.audience, tag="effect_ended")
    if first.saved and first.onset is None:
        character.announce("on_effect_end", name=first.name, seen_by=first.seen_by)


def forget(character: Character, name: str) -> None:
    """Take away the further doses of an effect that is about to be replaced."""
    kept = (each for each in effects_of(character) if not (each.dose and each.key[0] == fold(name)))
    _keep(character, tuple(kept))


def _keep(character: Character, effects: tuple[Lasting, ...]) -> None:
    if effects:
        character.put(Effects(lasting=effects))
    else:
        character.drop(Effects)


@hookimpl
def drop_secrets(character: Character) -> None:
    _keep(character, tuple(each for each in effects_of(character) if each.audience != "gm"))


@hookimpl
def modify_roll(table: Table, character: Character, tags: frozenset[str]) -> Iterator[Modifier]:
    for effect in effects_of(character):
        yield from modifiers_of(table, character, script_of(table, effect), tags, effect.label)


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Badge | Action]:
    effects = () if character.dead else effects_of(character)
    by_name = {effect.name: effect for effect in reversed(effects)}
    names = {effect.name: by_name[effect.name].audience for effect in effects}
    yield from names_by_audience("effects", names)
    yield Action(Text("Effect"), "effect")
    for effect in effects:
        yield Badge(
            f"effect:{fold(effect.name)}",
            Text("{name}", name=effect.label),
            _tone(script_of(table, effect)),
            # Time stands still for the shelved, so there is nothing to count down.
            until=None if character.shelved else effect.until,
            audience=effect.audience,
        )
    for name, audience in names.items():
        label = Text("Lift: {effect}", effect=by_name[name].label)
        yield Action(
            label, "lift", {"text": name}, audience=audience, pressing=by_name[name].until is None
        )


def _tone(script: Script) -> Literal["danger", "info", "warning"]:
    if any(step.command == "damage" for step in script.steps):
        return "danger"
    helps = script.advantage or script.modifier > 0 or (script.healing_times or 0) > 1
    return "info" if helps else "warning"
