"""A campaign's state, as immutable values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from attrs import Factory, define, field, frozen

from convalesce.api.dice import Dice, Rolled
from convalesce.api.fields import Json
from convalesce.api.names import fold
from convalesce.api.table import Audience, Weight
from convalesce.api.text import Text
from convalesce.api.time import DAY, HOUR, next_multiple

Language: TypeAlias = Literal["en", "fr"]
SkipKind: TypeAlias = Literal["advance", "rest", "downtime", "turn"]

NIGHTLY_REST = 8 * HOUR


@define
class Saved:
    """A component as it was saved. It is read only when its plugin asks for it."""

    version: int
    data: dict[str, Json]
    read: Any = field(default=None, init=False, eq=False)


@frozen(slots=False)
class Record:
    """One character. Each component is an instance of its plugin's class, or still `Saved`."""

    id: str
    name: str
    npc: bool = False
    dead: bool = False
    shelved: bool = False
    rolls: Literal["auto", "table"] = "auto"
    dice_drawn: int = 0
    idle_since: int | None = None
    components: Mapping[str, Any] = Factory(dict)

    @property
    def active(self) -> bool:
        return not (self.dead or self.shelved)

    def but(self, **changes: Any) -> Record:
        """`attrs.evolve` at a fifth of the cost: every change to a character comes through here."""
        new = object.__new__(Record)
        new.__dict__.update(self.__dict__, **changes)
        return new


def position(character_id: str) -> int:
    """Ids are c1, c2... and are never reused, so they give the order of adding."""
    return int(character_id[1:])


@frozen
class Question:
    """Dice that a rule needs from the table."""

    id: str
    character: str
    plugin: str
    dice: Dice
    why: Text
    against: Text


@define
class Event:
    """One thing that happens to one character: the unit that runs again after a question.

    `faces` are those already rolled for it, each under a key that says what it was rolled for.
    """

    kind: Literal["command", "hook", "blow", "healing", "timer", "review"]
    name: str
    character: str | None
    data: Mapping[str, Json] = Factory(dict)
    faces: tuple[tuple[str, int], ...] = ()
    question: Question | None = None


@frozen
class Halt:
    character: str
    reason: Text


@frozen
class Skip:
    """Time that the GM asked to pass."""

    kind: SkipKind
    start: int
    until: int
    through: bool = False
    resting: tuple[str, ...] = ()
    orders: Mapping[str, Json] = Factory(dict)
    halts: tuple[Halt, ...] = ()

    def next_nightly_rest(self, now: int) -> int | None:
        """When the next rest of a downtime ends. The last one may be cut short."""
        if self.kind != "downtime" or now >= self.until:
            return None
        first = self.start + NIGHTLY_REST
        end = first + next_multiple(DAY, now - first)
        return min(end, self.until) if end - NIGHTLY_REST < self.until else None

    def rest_ending(self, now: int) -> int:
        """The length of the rest that ends now, or 0."""
        if self.kind == "rest" and now == self.until:
            return now - self.start
        return (now - self.start) % DAY if self.next_nightly_rest(now - 1) == now else 0


@frozen
class World:
    """Everything but the characters. `skip` is running or waits for answers; `paused` halted."""

    seed: int
    language: Language = "en"
    plugins: tuple[str, ...] = ()
    options: Mapping[str, Json] = Factory(dict)
    time: int = 0
    combat: bool = False
    last_id: int = 0
    waiting: tuple[Event, ...] = ()
    skip: Skip | None = None
    paused: Skip | None = None

    @property
    def questions(self) -> list[Question]:
        return [event.question for event in self.waiting if event.question]


@define
class Entry:
    """A line of the log. `vital` is the character's vital bar just after it, with its maximum."""

    time: int
    text: Text
    character: str | None = None
    name: str | None = None
    audience: Audience = "all"
    weight: Weight = "normal"
    tag: str = ""
    plugin: str = "core"
    options: Mapping[str, Json] = Factory(dict)
    dice: tuple[Rolled, ...] = ()
    times: int = 1
    last_time: int | None = None
    vital: tuple[int, int | None] | None = None


@define
class State:
    """The present. Applying a change costs only what the change touches."""

    world: World
    records: dict[str, Record] = Factory(dict)
    ids_by_name: dict[str, str] = field(init=False)

    def __attrs_post_init__(self) -> None:
        self.ids_by_name = {fold(record.name): record.id for record in self.records.values()}

    def apply(self, world: World, records: Mapping[str, Record | None]) -> None:
        self.world = world
        for character_id in records:
            if old := self.records.pop(character_id, None):
                del self.ids_by_name[fold(old.name)]
        for record in filter(None, records.values()):
            self.records[record.id] = record
            self.ids_by_name[fold(record.name)] = record.id
