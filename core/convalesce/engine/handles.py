"""The `Table` and the `Character` that rules get. Each reads the present frame."""

from __future__ import annotations

import contextlib
import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve

from convalesce.api import known_names
from convalesce.api.audience import AUDIENCES, Audience, narrower
from convalesce.api.checks import require_among
from convalesce.api.descriptions import Bar, Fact, values_of
from convalesce.api.dice import Dice, Modifier, Rolled
from convalesce.api.durations import Units
from convalesce.api.effect import Effect
from convalesce.api.errors import Invalid, Refused
from convalesce.api.table import Character, Choices, HasAmount, Holder, Table, Weight
from convalesce.api.text import Text, as_text
from convalesce.api.time import DAWN, DAY, DUSK, next_time_of_day
from convalesce.engine import harm, questions
from convalesce.engine import orders as care
from convalesce.engine.context import Context
from convalesce.engine.frame import Roll
from convalesce.engine.log import write_line
from convalesce.engine.turns import turn_length
from convalesce.registry.guard import acting
from convalesce.state.records import TABLE, Record
from convalesce.state.values import Event, Halt, Pick, State

T = TypeVar("T")


class _LiveHolder(Holder):
    def __init__(self, context: Context, holder: str) -> None:
        self.context = context
        self.id = holder

    @property
    def record(self) -> Record:
        return self.context.frame[self.id]

    def get(self, cls: type[T]) -> T | None:
        return self.context.component(self.id, cls)

    def __getitem__(self, cls: type[T]) -> T:
        if (found := self.get(cls)) is not None:
            return found
        try:
            return self.context.blank_component(self.id, cls)
        except TypeError:
            raise self._lacking(cls) from None

    def put(self, component: object) -> None:
        if isinstance(component, type):
            raise TypeError(f"put takes an instance, such as {component.__name__}()")
        self.context.put_component(self.id, type(component), component)

    def drop(self, cls: type) -> None:
        self.context.put_component(self.id, cls, None)

    def roll(
        self,
        dice: Dice | str,
        why: Text | str,
        *,
        against: Text | str = "",
        by: Holder | None = None,
        outcome: Callable[[Rolled], Hashable] | None = None,
        audience: Audience = "all",
    ) -> Rolled:
        try:
            dice = Dice.parse(dice) if isinstance(dice, str) else dice
        except Invalid as error:  # The rule wrote it, not the person who gave the command.
            raise ValueError(f"{dice!r}: {error}") from None
        if not isinstance(roller := self if by is None else by, _LiveHolder):
            raise TypeError(f"dice are rolled by a character or the table, not by {by!r}")
        context, why = self.context, as_text(why)
        with self.seen_by(audience):
            audience = context.audience
            rolled_by = TABLE if audience == "gm" else roller.id
            secret = rolled_by == TABLE and (audience == "gm" or self.record.npc)
            rolled = questions.roll(
                context, rolled_by, dice, why, as_text(against), outcome, secret=secret
            )
        if rolled.faces:
            rolls = (*context.frame.rolls, Roll(self.id, rolled, why, acting.get(), audience))
            context.frame = evolve(context.frame, rolls=rolls)
        return rolled

    def seen_by(self, audience: Audience) -> contextlib.AbstractContextManager[None]:
        require_among("audience", audience, AUDIENCES)
        return self.context.seen_by(narrower(audience, self.context.audience))

    def choose(self, why: Text | str, choices: Choices, *, default: str) -> str:
        labels = choices if isinstance(choices, Mapping) else {word: word for word in choices}
        pick = Pick(default, {str(word): as_text(label) for word, label in labels.items()})
        return str(questions.choose(self.context, self.id, pick, as_text(why)))

    def choose_number(
        self, why: Text | str, *, minimum: int = 0, maximum: int, default: int
    ) -> int:
        pick = Pick(default, minimum=int(minimum), maximum=int(maximum))
        return int(questions.choose(self.context, self.id, pick, as_text(why)))

    def halt(self, reason: Text | str, *, badge: str = "") -> None:
        skip = self.context.world.skip
        if skip and not skip.through and not self.record.npc:
            audience = narrower("owner", self.context.audience)
            halt = Halt(self.id or None, as_text(reason), acting.get(), badge, audience)
            self.context.change_world(skip=evolve(skip, halts=(*skip.halts, halt)))

    def log(
        self,
        message: Text | str,
        *,
        audience: Audience = "all",
        weight: Weight = "normal",
        tag: str = "",
        option: str | Sequence[str] = (),
    ) -> None:
        options = (option,) if isinstance(option, str) else option
        write_line(self.context, self.id, as_text(message), audience, weight, tag, options)

    def _lacking(self, cls: type) -> Refused:
        plugin = self.context.registry.owner_of(cls)
        name = self.record.name or Text("The table")
        rules = Text.term(as_text(self.context.registry.plugin(plugin).about.title), plugin)
        return Refused(
            Text("{name} does not follow the rules of {plugin}.", name=name, plugin=rules)
        )


class _Hooks:
    """Plugins' own hooks. A call that is refused leaves nothing behind, even if that is caught."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Callable[..., Any]:
        caller = getattr(self._context.frame.rules.hook, name)

        def call(**arguments: object) -> Any:
            with self._context.savepoint():
                return caller(**arguments)

        return call


class LiveTable(_LiveHolder, Table):
    def __init__(self, context: Context) -> None:
        super().__init__(context, TABLE)
        self._handles: dict[str, LiveCharacter] = {}

    @property
    def now(self) -> int:
        return self.context.frame.world.time

    @property
    def turn(self) -> int:
        return turn_length(self.context)

    @property
    def units(self) -> Units:
        days = self.last_answer("month_and_year") or ()
        return Units(self.turn, *(count * DAY for count in days))

    def end_turn(self) -> None:
        event, ending = self.context.attempt.event, Event("command", "turn", None)
        if self.context.cause:
            raise Refused(Text("A rule cannot move the clock."))
        if event is None or event.kind != "command":
            raise RuntimeError("only a command can end the turn")
        if ending not in self.context.frame.follow_ups:
            self.context.follow_with(ending)

    @property
    def next_dawn(self) -> int:
        return next_time_of_day(self._daylight[0], self.now)

    @property
    def next_dusk(self) -> int:
        return next_time_of_day(self._daylight[1], self.now)

    @property
    def _daylight(self) -> tuple[int, int]:
        return self.last_answer("daylight") or (DAWN, DUSK)

    def last_answer(self, hook: str, **values: object) -> Any:
        """That of the last plugin that has one, so that each overrules those that it follows."""
        rules = self.context.frame.rules
        answers = rules.implementers[hook] and getattr(rules.hook, hook)(table=self, **values)
        return answers[-1] if answers else None

    @property
    def next_rest_end(self) -> int | None:
        skip = self.context.world.skip
        return skip.next_nightly_rest(self.now) if skip else None

    @property
    def next_day_of_rest(self) -> int | None:
        skip = self.context.world.skip
        return skip.next_day_of_rest(self.now) if skip else None

    @property
    def in_combat(self) -> bool:
        return self.context.world.combat

    @property
    def characters(self) -> list[Character]:
        records = self.context.frame.characters.values()
        return [self.handle(record.id) for record in records if record.active]

    def character(self, character_id: str) -> Character | None:
        return self.handle(character_id) if character_id in self.context.frame.characters else None

    @property
    def hook(self) -> Any:
        return _Hooks(self.context)

    def options(self, cls: type[T]) -> T:
        return self.context.options(cls)

    def handle(self, character_id: str) -> LiveCharacter:
        """Always the same object, since rules compare characters with `is`."""
        if character_id not in self._handles:
            self._handles[character_id] = LiveCharacter(self, character_id)
        return self._handles[character_id]

    def arguments(self, holder: str) -> dict[str, Any]:
        """What a hook about this holder gets."""
        return {"table": self, "character": self.handle(holder)} if holder else {"table": self}

    def gather(self, hook: str, holder: str, **values: Any) -> list[tuple[str, Any]]:
        """All the items that plugins answer, each with its plugin."""
        rules = self.context.frame.rules
        if not rules.implementers[hook]:
            return []
        answers = getattr(rules.hook, hook)(**self.arguments(holder), **values)
        return [item for answer in answers for item in answer]


class LiveCharacter(_LiveHolder, Character):
    def __init__(self, table: LiveTable, character_id: str) -> None:
        super().__init__(table.context, character_id)
        self._table = table
        self.last_values: tuple[tuple[object, ...], Mapping[str, Any]] | None = None
        """What `scripting.values_of` last found, after the values that it came from."""
        self._looks_back_to: int | None = None
        self._past_orders: care.Values | None = None

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def npc(self) -> bool:
        return self.record.npc

    @property
    def dead(self) -> bool:
        return self.record.dead

    @property
    def shelved(self) -> bool:
        return self.record.shelved

    @property
    def vital_bar(self) -> Bar | None:
        """Rules ask often, so the plugins that mark blows are asked before all the others."""
        rules, arguments = self.context.frame.rules, self._table.arguments(self.id)
        likely = (rules.caller("describe", plugin) for plugin in rules.implementers["apply_blow"])
        answers = (each for ask in (*likely, rules.hook.describe) for each in ask(**arguments))
        items = (item for answer in answers for _, item in answer)
        return next((item for item in items if isinstance(item, Bar) and item.vital), None)

    @property
    def facts(self) -> dict[str, Any]:
        told = self._table.gather("describe", self.id)
        return values_of(item for _, item in told if isinstance(item, Fact))

    def expect(self, cls: type) -> None:
        if not self.has(cls):
            raise self._lacking(cls)

    def is_(self, tag: str) -> bool:
        components: Any = map(self.get, self.context.frame.rules.tagged)
        return any(found is not None and tag in found.tags for found in components)

    def orders(self, cls: type[T]) -> T:
        if self._past_orders is not None:
            return care.overridden(self.context, cls(), self._past_orders)
        return care.overridden(self.context, self[cls], care.overrides(self.context, self.id))

    @contextlib.contextmanager
    def looking_back(self, since: int) -> Iterator[None]:
        outer, self._looks_back_to = self._looks_back_to, since
        try:
            yield
        finally:
            self._looks_back_to = outer

    def modifiers(self, *tags: str) -> list[Modifier]:
        modifiers = self._prevailing_modifiers(tags)
        context, event = self.context, self.context.attempt.event
        secrets = [modifier for modifier in modifiers if modifier.audience == "gm"]
        if not secrets:
            return modifiers
        if self.npc or context.audience == "gm":  # No player will read of this roll.
            return [evolve(each, audience="owner") for each in modifiers]
        known = [modifier for modifier in modifiers if modifier.audience != "gm"]
        if event is None or (event.by_choice and context.frame.rules.is_query(event.name)):
            return known
        told = Text("In secret, this bears on the roll: {reasons}.", reasons=_in_words(secrets))
        self.log(told, audience="gm")
        return [*known, *(evolve(each, reason=Text("the GM's modifier")) for each in secrets)]

    def _prevailing_modifiers(self, tags: Sequence[str]) -> list[Modifier]:
        present, since = self._modifiers_under(self._past_orders, tags), self._looks_back_to
        if since is None or self._past_orders is not None:
            return present
        if not (spells := care.spells_since(self.context, self.id, since)):
            return present
        held = care.prevailing(spells, lambda values: self._modifiers_under(values, tags))
        if Counter(held) == Counter(present):
            return present
        told = Text(
            "The next roll follows the orders that held for most of the time since {when}, "
            "not those now in force.",
            when=Text.moment(since),
        )
        self.log(told, audience="owner", tag="past_orders")
        return held

    def _modifiers_under(self, past: care.Values | None, tags: Sequence[str]) -> list[Modifier]:
        outer, self._past_orders = self._past_orders, past
        try:
            found = self._table.gather("modify_roll", self.id, tags=frozenset(tags))
        finally:
            self._past_orders = outer
        return [modifier for _, modifier in found]

    def objection(self, action: str) -> Text | None:
        hook = self.context.frame.rules.hook
        reason = hook.refuse(table=self._table, character=self, action=action)
        return None if reason is None else as_text(reason)

    def damage(self, amount: int | HasAmount, **fields: object) -> int:
        return harm.strike(self.context, self._table, self, self._effect(amount, fields, "damage"))

    def heal(self, amount: int | HasAmount, **fields: object) -> int:
        return harm.heal(self.context, self._table, self, self._effect(amount, fields, "heal"))

    def kill(self, reason: Text | str) -> None:
        if not self.dead:
            self.context.change(self.id, dead=True)
            self.log(reason, tag=known_names.DEATH, weight="milestone")
            self.halt(reason, badge="dead")
            if self.context.audience != "all":  # Its cause may be a secret, but a death is not.
                with self.context.seen_by("all"):
                    self.log(Text("Dies."), weight="milestone")

    def announce(self, hook: str, **values: object) -> None:
        require_among("hook", hook, vars(self.context.frame.rules.hook))
        data = json.loads(json.dumps(values, allow_nan=False))
        self.context.follow_with(Event("hook", hook, self.id, data))

    def _effect(self, given: Any, fields: Mapping[str, object], command: str) -> Effect:
        effect, plugin = given if isinstance(given, Effect) else Effect(given), acting.get()
        effect = evolve(
            effect,
            fields={**effect.fields, **fields},
            origin=plugin,
            options=[name if "." in name else f"{plugin}.{name}" for name in effect.options],
        )
        return harm.checked(self.context, effect, command)


def _in_words(modifiers: Sequence[Modifier]) -> list[Text]:
    return [
        Text("{text} ({reasons})", text=f"{each.bonus:+}", reasons=each.reason)
        if each.bonus
        else each.reason
        for each in modifiers
    ]


def state_seen_by(holder: Holder) -> State:
    """What a rule that holds this character, or the table, would read now."""
    assert isinstance(holder, _LiveHolder)
    return State(holder.context.world, holder.context.frame.characters)
