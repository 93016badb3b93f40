"""Playing a script for a character."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias

from convalesce import Audience, Character, Modifier, Refused, Table, Text
from convalesce.scripting import at_once, caused_by, give, read_duration, values_of
from convalesce_rules.scripts.model import NOTHING, Script, Step, Test, Values
from convalesce_rules.scripts.tags import bears_on

OwnStep: TypeAlias = Callable[[Step], bool]
"""Plays a step that an effect has its own way of playing, and says whether it did."""

_LONGEST_CHAIN = 6
_MOST_RUNS = 300


class _Chain(NamedTuple):
    """The scripts that have set one another off, and a mark for each run since the first."""

    names: tuple[str, ...]
    runs: list[str]


_chain: ContextVar[_Chain | None] = ContextVar("chain", default=None)


def holds(
    table: Table, character: Character, tests: Iterable[Test], event: Values | None = None
) -> bool:
    """With no `event`, tests of an event's values are taken to pass."""
    values: Mapping[str, object] | None = None
    for test in tests:
        if test.of_the_event:
            if event is not None and not test.passes(event.get(test.name)):
                return False
            continue
        values = values or values_of(table, character)
        if not test.passes(values.get(test.name)):
            return False
    return True


def period_of(table: Table, script: Script) -> int:
    amount, unit = read_duration(script.every, table)
    return amount.maximum * unit


def modifiers_of(
    table: Table, character: Character, script: Script, tags: frozenset[str], label: Text | str
) -> Iterator[Modifier]:
    if script.modifies and bears_on(script.rolls, tags) and holds(table, character, script.tests):
        yield Modifier(
            Text("{name}", name=label),
            bonus=script.modifier,
            advantage=script.advantage,
            disadvantage=script.disadvantage,
            audience=script.seen_by,
        )


def play(
    table: Table,
    character: Character,
    script: Script,
    event: Values = NOTHING,
    own_step: OwnStep | None = None,
) -> None:
    """Play its steps and its roll, if its `if` holds and it has not set itself off."""
    if not holds(table, character, script.tests, event):
        return
    chain = _chain.get() or _Chain((), [])
    if chain.names[-1:] == (script.name,):
        return
    if script.name in chain.names or len(chain.names) >= _LONGEST_CHAIN:
        _stop(table, (*chain.names, script.name))
        return
    chain.runs.append(script.name)
    if len(chain.runs) >= _MOST_RUNS:
        if len(chain.runs) == _MOST_RUNS:
            _stop(table, chain.runs)
        return
    token = _chain.set(_Chain((*chain.names, script.name), chain.runs))
    try:
        with caused_by(table, script.name, script.seen_by):
            _Run(table, character, script, event, own_step).play()
    finally:
        _chain.reset(token)


def _stop(table: Table, names: Iterable[str]) -> None:
    told = Text(
        "These rules set one another off, and were stopped: {names}.",
        names=list(dict.fromkeys(names)),
    )
    table.log(told, audience="gm", weight="routine")


class _Run:
    def __init__(
        self,
        table: Table,
        character: Character,
        script: Script,
        event: Values,
        own_step: OwnStep | None,
    ) -> None:
        self._table, self._character, self._script = table, character, script
        self._event, self._own_step = event, own_step
        self._has_spoken = False
        self._was_dead = character.dead

    def play(self) -> None:
        script = self._script
        self._take(script.then)
        if script.roll and not self._character.dead and (outcome := self._roll()):
            self._take(script.steps_for(outcome))

    def _roll(self) -> str | None:
        script, character = self._script, self._character
        value = values_of(self._table, character).get(script.roll)
        why = Text("{name}", name=script.name)
        if type(value) is not int:
            told = Text("{why}: no roll, for lack of {stat}.", why=why, stat=script.roll_label)
            character.log(told, audience="owner", weight="routine")
            return None
        self._has_spoken = True
        try:
            outcome: str | None = self._table.hook.roll_check(
                table=self._table,
                character=character,
                why=why,
                stat=script.roll,
                label=script.roll_label,
                value=value,
                difficulty=script.difficulty,
                modifiers=(),
            )
        except Refused as refusal:
            self._pass_over(character, refusal)
            return None
        return outcome

    def _take(self, steps: Iterable[Step]) -> None:
        for step in steps:
            has_just_died = self._character.dead and not self._was_dead
            if has_just_died and not step.to and step.command not in ("say", "halt"):
                continue
            if holds(self._table, self._character, step.tests, self._event):
                for target in self._targets(step):
                    self._take_for(target, step)

    def _targets(self, step: Step) -> list[Character]:
        if not step.to:
            return [self._character]
        party = [each for each in self._table.characters if not each.npc]
        return [each for each in party if step.to == "party" or each is not self._character]

    def _take_for(self, target: Character, step: Step) -> None:
        with at_once(self._table):
            try:
                if step.command in ("say", "halt"):
                    self._speak(target, step)
                elif step.to or not (self._own_step and self._own_step(step)):
                    self._introduce(target)
                    give(self._table, step.command, _arguments(step, target, self._script.seen_by))
            except Refused as refusal:
                self._pass_over(target, refusal)

    def _speak(self, target: Character, step: Step) -> None:
        told = Text("{text}", text=step.args.get("text") or self._script.name)
        target.log(told, weight="milestone" if step.command == "halt" else "normal")
        if step.command == "halt":
            target.halt(told)

    def _introduce(self, target: Character) -> None:
        if not self._has_spoken or target is not self._character:
            target.log(Text("{name} takes effect.", name=self._script.name), weight="routine")
        self._has_spoken |= target is self._character

    def _pass_over(self, target: Character, refusal: Refused) -> None:
        told = Text(
            "A step of {name} was passed over. {reason}",
            name=self._script.name,
            reason=refusal.reason,
        )
        target.log(told, audience="gm", weight="routine")


def _arguments(step: Step, target: Character, audience: Audience) -> Values:
    args, reference = dict(step.args), {"id": target.id}
    if step.subject:
        args[step.subject] = [reference] if step.takes_several else reference
    if step.takes_audience and audience == "gm":  # What a secret brings is a secret too.
        args.setdefault("seen_by", audience)
    return args
