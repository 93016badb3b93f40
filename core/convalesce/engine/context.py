"""The present frame, and the few ways in which it changes."""

from __future__ import annotations

import contextlib
import copy
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from attrs import evolve

from convalesce.api.audience import Audience
from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.engine.attempt import Attempt, Drawn
from convalesce.engine.draws import SECRET, Draw, SeenElsewhere
from convalesce.engine.frame import Frame
from convalesce.registry import guard
from convalesce.registry.installed import Registry
from convalesce.state import codec, shapes
from convalesce.state.moves import Cast
from convalesce.state.records import TABLE, Record, Saved
from convalesce.state.values import Event, State, World

T = TypeVar("T")


class Context:
    """`revision` is the one being made."""

    def __init__(self, registry: Registry, state: State, revision: int = 0) -> None:
        world = state.world
        self.registry = registry
        self.revision = revision
        self.frame = Frame(
            world, state.characters, registry.rules(world.plugins, world.storage, world.entries)
        )
        self.attempt = Attempt()
        self.audience: Audience = "all"
        """The widest that may know of what the rules are doing now."""
        self.cause: tuple[str, Audience] | None = None
        """The name of the house rule at work, and who may know of it."""
        self.takes_defaults = False
        """Whether nobody is there to choose anything, as in a forecast."""
        self.doubted = ""
        """A promise to go without, so that it can be checked: "only_when_due" or "outcome"."""
        self.checks_writes = False
        """Whether a value that could not be saved fails where it is put, which is slow."""
        self.draws: list[Draw] | None = None
        """If a list, it is given every draw of the campaign's dice, rolled back or not."""
        self.seen_elsewhere: SeenElsewhere | None = None
        self.drawn: list[Drawn] = []
        """All that the campaign's dice have given, which a revision keeps."""
        self.earlier_casts: dict[str, deque[Cast]] = {}
        """For a command that is played again, the faces that it had, by their purpose."""
        self._lent: dict[tuple[str, type], Any] = {}
        """Copies of components that hold a list or a dict, which a rule may change in place."""

    @property
    def world(self) -> World:
        return self.frame.world

    @contextlib.contextmanager
    def savepoint(self) -> Iterator[None]:
        """If the block raises, nothing that it did is kept."""
        self.take_back_lent()
        saved = self.frame
        try:
            yield
        except BaseException:
            self.roll_back_to(saved)
            raise

    @contextlib.contextmanager
    def seen_by(self, audience: Audience) -> Iterator[None]:
        outer, self.audience = self.audience, audience
        try:
            yield
        finally:
            self.audience = outer

    def roll_back_to(self, frame: Frame) -> None:
        self.frame = frame
        self._lent.clear()

    def begin(self, attempt: Attempt) -> None:
        """Start an attempt. Components lent before it are forgotten, so their changes are too."""
        self.attempt = attempt
        self._lent.clear()

    def change_world(self, **changes: Any) -> None:
        self.frame = evolve(self.frame, world=evolve(self.world, **changes))

    def replace_world(self, world: World) -> None:
        """Take a world whose plugins may differ."""
        rules = self.registry.rules(world.plugins, world.storage, world.entries)
        self.frame = evolve(self.frame, world=world, rules=rules)

    def follow_with(self, event: Event) -> None:
        """Play an event once the present one is done, under the same options."""
        if (present := self.attempt.event) and present.options:
            event = evolve(event, options=present.options)
        self.frame = evolve(self.frame, follow_ups=(*self.frame.follow_ups, event))

    # Characters

    def put_record(self, record: Record) -> None:
        if record.id == TABLE:
            self.change_world(table=record)
        else:
            self.frame = evolve(self.frame, characters=self.frame.characters.with_record(record))

    def remove(self, *ids: str) -> None:
        characters = self.frame.characters.with_changes(dict.fromkeys(ids))
        self.frame = evolve(self.frame, characters=characters)

    def change(self, holder: str, **changes: Any) -> None:
        """Every death, and every start and end of idleness, comes through here."""
        old, now = self.frame[holder], self.world.time
        new = evolve(old, **changes)
        if old.active and not new.active:
            new = evolve(new, idle_since=now)
        elif new.active and not old.active:
            new = evolve(put_off(new, old.idle_time(now)), idle_since=None)
        self.put_record(new)
        if new.dead and not old.dead and self.frame.rules.implementers["on_death"]:
            self.follow_with(Event("hook", "on_death", holder))

    # Dice

    def dice_drawn(self, stream: str) -> int:
        return self.world.secret_dice_drawn if stream == SECRET else self.frame[stream].dice_drawn

    def spend_dice(self, stream: str, count: int) -> None:
        """Go at least so far into a stream, unless its character is no longer there."""
        if stream == SECRET:
            self.change_world(secret_dice_drawn=max(count, self.world.secret_dice_drawn))
        elif stream in self.frame and self.frame[stream].dice_drawn < count:
            self.change(stream, dice_drawn=count)

    # Components

    def component(self, holder: str, cls: type[T]) -> T | None:
        stored = self._stored(holder, cls)
        if stored is None or not shapes.is_mutable(stored):
            return stored
        lent: T = self._lent.setdefault((holder, cls), copy.deepcopy(stored))
        return lent

    def blank_component(self, holder: str, cls: type[T]) -> T:
        """A component with its defaults, none of which is shared with anyone else's."""
        blank = cls()
        if not shapes.is_mutable(blank):
            return blank
        lent: T = self._lent.setdefault((holder, cls), copy.deepcopy(blank))
        return lent

    def put_component(self, holder: str, cls: type, component: object | None) -> None:
        """Store a component, or with None take it away."""
        key = self.frame.rules.component_keys.get(cls)
        if key is None:
            raise TypeError(
                f"{cls.__qualname__} is not a component of any enabled plugin. Keep it at the top "
                "level of your module, and name in `requires` any other plugin that it belongs to"
            )
        self._lent.pop((holder, cls), None)
        if component is not None and shapes.is_mutable(component):
            component = copy.deepcopy(component)
        if component == self._stored(holder, cls):
            return
        record = self.frame[holder]
        components = {**record.components, key: component}
        # Its deadlines count from now, so the idle time until now must not put them off.
        delays = {**record.delays, key: -record.idle_time(self.world.time)}
        if component is None:
            del components[key]
        elif self.checks_writes:
            codec.require_readable(component)
        if component is None or not delays[key]:
            del delays[key]
        self.put_record(evolve(record, components=components, delays=delays))

    def take_back_lent(self) -> None:
        """Store what rules have changed in place. The frame itself is never within their reach."""
        for (holder, cls), component in list(self._lent.items()):
            present = holder in self.frame and cls in self.frame.rules.component_keys
            if present and component != (self._stored(holder, cls) or cls()):
                self.put_component(holder, cls, component)
                self._lent[holder, cls] = component

    def _stored(self, holder: str, cls: type[T]) -> T | None:
        frame = self.frame
        record, key = frame[holder], frame.rules.component_keys.get(cls, "")
        found: Any = record.components.get(key)
        if found is None or frame.rules.needed_keys.get(cls, key) not in record.components:
            return None
        if type(found) is Saved:
            found = found.read if type(found.read) is cls else _read(found, cls)
        if record.delays or record.idle_since is not None:
            found = shapes.postpone(
                found, record.delays.get(key, 0) + record.idle_time(self.world.time)
            )
        return found  # type: ignore[no-any-return]

    # Options

    @property
    def chosen_options(self) -> Mapping[str, Json]:
        """The campaign's, under any that the present event brings."""
        event = self.attempt.event
        return (
            {**self.world.options, **event.options}
            if event and event.options
            else self.world.options
        )

    def options(self, cls: type[T]) -> T:
        options = self.registry.options_of(cls, self.chosen_options)
        return copy.deepcopy(options) if shapes.is_mutable(options) else options


def put_off(record: Record, seconds: int) -> Record:
    """The record with all its deadlines later, those of plugins that are off included."""
    delays = {key: record.delays.get(key, 0) + seconds for key in record.components}
    return evolve(record, delays={key: delay for key, delay in delays.items() if delay})


def _read(saved: Saved, cls: type[T]) -> T:
    try:
        return codec.read_component(saved, cls)
    except Refused as refusal:
        guard.abort(refusal)
