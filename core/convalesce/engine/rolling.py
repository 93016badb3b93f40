"""Amounts in a command's arguments. The GM's dice settle them first, so rules get plain numbers."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import frozen

from convalesce.api import known_names
from convalesce.api.amounts import Amount
from convalesce.api.durations import dice_in_duration, parse_typed_duration, spell_duration
from convalesce.api.errors import Invalid, Refused, TwoReadings
from convalesce.api.fields import ADDED, ALL, ALL_WORDS, Field, Json, fields_of, takes_added
from convalesce.api.letters import fold
from convalesce.api.readers import read_amount
from convalesce.api.table import Character, Holder
from convalesce.api.text import Text
from convalesce.engine.context import Context
from convalesce.engine.gauges import Gauge, read_gauge
from convalesce.engine.handles import LiveTable


class Change(NamedTuple):
    """In `set`, so much more, or less, than the character has."""

    by: int


@frozen(eq=False)
class ToRoll:
    """An argument that is no number yet: so many of a `unit`, or with a `sign` a change."""

    field: Field
    amount: Amount
    unit: int = 1
    sign: int = 0

    def roll(self, table: LiveTable, about: Sequence[Character]) -> int:
        """Roll and log it. No player reads the line if it is about an NPC."""
        holder: Holder = about[0] if len(about) == 1 else table
        with table.seen_by("gm" if self.field.audience == "gm" else "all"):
            return self._roll(table, holder, about)

    def _roll(self, table: LiveTable, holder: Holder, about: Sequence[Character]) -> int:
        tally = self.amount.roll(holder, self.field.label, by=table)
        if tally.rolls:
            label, amount = self.field.label, str(self.amount)
            faces = [face for rolled in tally.rolls for face in rolled.faces]
            is_span = self.field.kind == "duration"
            told = Text(
                "{label}: {amount} rolls {faces}, for {total}.",
                label=label,
                amount=amount,
                faces=faces,
                total=Text.duration(tally.total * self.unit) if is_span else tally.total,
            )
            if faces == [tally.total] and not is_span:
                told = Text(
                    "{label}: {amount} rolls {faces}.", label=label, amount=amount, faces=faces
                )
            shared = len(about) > 1 and not any(character.npc for character in about)
            holder.log(told, audience="all" if shared else "owner", tag=known_names.AMOUNT)
        return tally.total * self.unit

    def fact(self, table: LiveTable, about: Sequence[Character]) -> int | Change:
        """For `add` and `set`, where a low roll gives the least that the field allows."""
        total = self.roll(table, about)
        if self.sign:
            return Change(self.sign * total)
        return max(total, self.field.minimum) if self.amount.dice else total


def nothing_to_change(character: Character, field: Field) -> Refused:
    reason = Text(
        "{name} has no {fact} to change. Give a number with no sign.",
        name=character.name,
        fact=field.term,
    )
    return Refused(reason, field=field.name)


def in_english(context: Context, field: Field, value: Json) -> Json:
    """People type durations, times and "all" in their own language."""
    return context.registry.wording.in_english(field.kind, value) if type(value) is str else value


def understood(table: LiveTable, command: str, field: Field, typed: Json) -> Json | ToRoll | Gauge:
    """An argument as `Field.read` takes it, or what must be rolled or taken apart first."""
    if type(value := in_english(table.context, field, typed)) is not str:
        return value
    if field.takes_all and fold(value) in ALL_WORDS:
        return ALL
    try:
        if field.kind == "duration":
            dice = dice_in_duration(value, table.units)
            if dice is None:
                return spell_duration(parse_typed_duration(value, table.units))
            return ToRoll(field, *dice)
        if not is_rolled(command, field):
            return value
        if command in ("add", "set") and (gauge := read_gauge(command, field, value)):
            return gauge
        if (command == "set" or field.adds_to) and (
            signed := re.fullmatch(r"\s*([+-])(.*)", value)
        ):
            return _change(field, *signed.groups())
        return value if field.keeps_dice else ToRoll(field, read_amount(value))
    except Invalid as error:
        raise field.refusal(error.reason, typed) from None


def _change(field: Field, sign: str, notation: str) -> ToRoll:
    amount = Amount.parse(notation)
    if sign == "-" and (flipped := _with_signs_flipped(amount.notation)) != amount.notation:
        raise TwoReadings(f"-({amount})", f"-({flipped})")
    return ToRoll(field, amount, sign=-1 if sign == "-" else 1)


def _with_signs_flipped(notation: str) -> str:
    """Only those outside any brackets."""
    flipped, depth = "", 0
    for letter in notation:
        depth += (letter == "(") - (letter == ")")
        flipped += letter if depth else {"+": "-", "-": "+"}.get(letter, letter)
    return flipped


def is_rolled(command: str, field: Field) -> bool:
    """Elsewhere a field must ask, since a count of dice given as `5d10` is not to be rolled."""
    return field.kind == "number" and (field.rolled or command in ("add", "set"))


@frozen(eq=False)
class Unrolled:
    """Stands for a command until its amounts are rolled: once, or for `each` of its characters."""

    name: str
    cls: type
    values: Mapping[str, Any]
    characters: Sequence[Character]
    each: bool

    def run(self, table: LiveTable) -> Json:
        several = next((f for f in fields_of(self.cls).values() if f.kind == "characters"), None)
        is_change = any(
            isinstance(value, ToRoll) and value.field.adds_to and value.sign
            for value in self.values.values()
        )
        if not (several and (self.each or is_change)):
            return self._run(table, self.values, self.characters)
        result: dict[str, Json] = {}
        for character in self.values[several.attribute]:
            values = {**self.values, several.attribute: (character,)}
            result |= self._run(table, values, [character]) or {}
        return result

    def _run(self, table: LiveTable, values: Mapping[str, Any], about: Sequence[Character]) -> Json:
        own, extra = dict(values), dict(values.get(ADDED, {}) if takes_added(self.cls) else {})
        chosen = (own | extra).get(known_names.SEEN_BY, "all")
        # `add` rolls for each character that it makes.
        for given in [own] if self.name == "add" else [own, extra]:
            for key, value in given.items():
                if not isinstance(value, ToRoll):
                    continue
                if self.name == "set":
                    given[key] = value.fact(table, about)
                    continue
                # With no audience chosen, a span may yet be that of something secret.
                is_secret = chosen == "gm" or (chosen is None and value.field.kind == "duration")
                with table.seen_by("gm" if is_secret else "all"):
                    if not (total := value.roll(table, about)) and value.field.minimum > 0:
                        _log_nothing(table, value, about)
                        return {}
                given[key] = value.field.read(
                    _added_up(value, total, about) if value.sign else total
                )
        if takes_added(self.cls):
            own[ADDED] = extra
        return self.cls(**own).run(table)


def _added_up(change: ToRoll, total: int, about: Sequence[Character]) -> int:
    present = about[0].facts.get(change.field.adds_to)
    if type(present) is not int:
        raise nothing_to_change(about[0], change.field)
    return max(change.field.minimum, present + change.sign * total)


def _log_nothing(table: LiveTable, value: ToRoll, about: Sequence[Character]) -> None:
    holders: Sequence[Holder] = about or [table]
    for holder in holders:
        told = Text("{amount} comes to 0, so nothing happens.", amount=str(value.amount))
        holder.log(told, audience="owner")
