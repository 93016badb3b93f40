"""The world, with its waiting events and its skip, and the lines of the log."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from attrs import Factory, evolve, frozen

from convalesce.api.audience import Audience
from convalesce.api.dice import Dice, Rolled
from convalesce.api.fields import Json
from convalesce.api.table import Weight
from convalesce.api.text import Text
from convalesce.api.time import DAY, HOUR, next_multiple
from convalesce.state.records import TABLE, Record, Roster

SkipKind: TypeAlias = Literal["advance", "rest", "downtime", "turn"]

NIGHTLY_REST = 8 * HOUR
TAKEN_BACK = "taken_back"
"""The tag of a line that tells a player what an undo did to their command."""
_BARE_TABLE = Record(TABLE, "")


@frozen
class Pick:
    """What a question that is no roll accepts: one of the `choices`, or with none a number."""

    default: int | str
    choices: Mapping[str, Text] = Factory(dict)
    minimum: int = 0
    maximum: int = 0

    def accepts(self, value: object) -> bool:
        if self.choices:
            return value in self.choices
        return type(value) is int and self.minimum <= value <= self.maximum


@frozen
class Question:
    """The `dice` or the `pick` that a rule needs from a character's player, or from the GM.

    Nobody else is asked, but unless its `audience` is narrower a chat may say what it is for.
    """

    id: str
    character: str | None
    plugin: str
    why: Text
    against: Text
    dice: Dice | None = None
    pick: Pick | None = None
    audience: Audience = "all"
    so_far: tuple[Entry, ...] = ()


class GivenAnswer(NamedTuple):
    """A face or a pick that an event has been given.

    `place` says which of the event's requests it met. `purpose` is a digest of what that request
    was for, which finds it again once a correction has moved the places.
    """

    purpose: str
    value: int | str
    place: str = ""


@frozen
class Event:
    """One thing that happens to one character, or to the table. It is done whole, or waits whole.

    It holds all that it needs to run again: the answers so far in `faces`, and any `options`
    that stand in for the campaign's. `targets` are those to whom it had dealt a blow or healing
    when it stopped. One that a player began `by_choice` does not hold the clock.
    """

    kind: Literal["command", "hook", "blow", "healing", "timer", "review"]
    name: str
    character: str | None
    data: Mapping[str, Json] = Factory(dict)
    faces: tuple[GivenAnswer, ...] = ()
    question: Question | None = None
    options: Mapping[str, Json] = Factory(dict)
    targets: tuple[str, ...] = ()
    by_choice: bool = False

    @property
    def holder(self) -> str:
        return self.character or TABLE

    @property
    def concerns(self) -> tuple[str, ...]:
        """Its holder, then whoever it asks."""
        asked = self.question and self.question.character
        return (self.holder, asked) if asked else (self.holder,)

    def comes_before_blows_to(self, character_id: str) -> bool:
        own = self.kind in ("blow", "healing") and self.character == character_id
        return own or character_id in self.targets


@frozen
class Halt:
    character: str | None
    reason: Text
    plugin: str = "core"
    badge: str = ""
    audience: Audience = "owner"


@frozen
class Skip:
    """Time that the GM asked to pass. `revision` is the one in which it began, if that is known.

    Until it ends, the campaign rolls for the characters in `rolls_for`.
    """

    kind: SkipKind
    start: int
    until: int
    through: bool = False
    resting: tuple[str, ...] = ()
    orders: Mapping[str, Json] = Factory(dict)
    halts: tuple[Halt, ...] = ()
    revision: int | None = None
    rolls_for: tuple[str, ...] = ()

    def next_nightly_rest(self, now: int) -> int | None:
        """When the next rest of a downtime ends. The last one may be cut short."""
        if self.kind != "downtime" or now >= self.until:
            return None
        first = self.start + NIGHTLY_REST
        end = first + next_multiple(DAY, now - first)
        return min(end, self.until) if end - NIGHTLY_REST < self.until else None

    def next_day_of_rest(self, now: int) -> int | None:
        """When a rest that goes on has lasted another 24 hours."""
        end = self.start + next_multiple(DAY, now - self.start)
        return end if self.kind == "rest" and end < self.until else None

    def rest_ending(self, now: int) -> int:
        """The length of the rest that ends now, or 0."""
        if self.kind == "rest" and now == self.until:
            return now - self.start
        return (now - self.start) % DAY if self.next_nightly_rest(now - 1) == now else 0


@frozen
class World:
    """Everything but the characters. `skip` is running or waits for answers; `paused` halted.

    `storage` gives the key under which each third party's component is kept in this campaign.
    `entries` is the campaign's own data for its plugins, as JSON text so that it can be a key.
    The `seed` is saved apart, so that neither the history nor an export foretells a die.
    """

    seed: int = 0
    language: str = "en"
    plugins: tuple[str, ...] = ()
    options: Mapping[str, Json] = Factory(dict)
    time: int = 0
    combat: bool = False
    last_id: int = 0
    waiting: tuple[Event, ...] = ()
    skip: Skip | None = None
    paused: Skip | None = None
    table: Record = _BARE_TABLE
    secret_dice_drawn: int = 0
    preset: str = ""
    storage: Mapping[str, str] = Factory(dict)
    entries: str = ""

    @property
    def questions(self) -> list[Question]:
        return [event.question for event in self.waiting if event.question]

    def without_revisions(self) -> World:
        """For another campaign, to which this one's revisions mean nothing."""
        skip, paused = (each and evolve(each, revision=None) for each in (self.skip, self.paused))
        return evolve(self, skip=skip, paused=paused)

    @property
    def holds_the_clock(self) -> bool:
        return any(not event.by_choice for event in self.waiting)


@frozen
class State:
    """All that undo brings back."""

    world: World
    characters: Roster = Factory(Roster)


@frozen
class Entry:
    """A line of the log. `vital` is the character's vital bar just after it, with its maximum.

    Every line about an NPC is for the GM. One that is `secret` would be so for anyone else too.
    In an `open_roll`, only the numbers are private: anyone may know its reason and its outcome.
    """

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
    secret: bool = False
    cause: str = ""
    open_roll: bool = False
