"""The core's one way in: a state and a command give a state and log entries."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping

from attrs import evolve

from convalesce.api.declarations import Preset
from convalesce.api.descriptions import Bar, Due
from convalesce.api.durations import parse_typed_duration
from convalesce.api.errors import Invalid, Refused, TwoReadings
from convalesce.api.fields import Json
from convalesce.api.text import Text, with_texts_said
from convalesce.commands.settings import choose_options, switch_on
from convalesce.engine import describing
from convalesce.engine.attempt import Supply
from convalesce.engine.calls import Call, read_call, read_faces
from convalesce.engine.clock import Schedule, Watcher
from convalesce.engine.context import Context
from convalesce.engine.draws import Draw, SeenElsewhere
from convalesce.engine.engine import Engine, SkipRefused
from convalesce.engine.handles import LiveTable
from convalesce.engine.moments import time_named
from convalesce.registry.rules import Rules
from convalesce.running.installed import Installed
from convalesce.running.permissions import may_read_result, read_players_call
from convalesce.state.records import Roster
from convalesce.state.values import Entry, State, World
from convalesce.views.viewer import GM, Viewer


class CommandRunner:
    """Takes a state and plays commands on it, giving a new `state` and log `entries`.

    After a refusal, it is of no more use.
    """

    def __init__(
        self,
        installed: Installed,
        state: State,
        revision: int = 0,
        watcher: Watcher | None = None,
        *,
        takes_defaults: bool = False,
        doubted: str = "",
        checks_writes: bool = False,
        draws: list[Draw] | None = None,
        seen_elsewhere: SeenElsewhere | None = None,
    ) -> None:
        self.installed = installed
        self._context = context = Context(installed, state, revision)
        context.takes_defaults, context.checks_writes = takes_defaults, checks_writes
        context.doubted, context.draws = doubted, draws
        context.seen_elsewhere = seen_elsewhere
        self._engine = Engine(context, watcher)
        self.only_asked = False
        """Whether the last command was a query that has its answer, so nothing is to be kept."""

    @property
    def world(self) -> World:
        return self._context.world

    @property
    def characters(self) -> Roster:
        return self._context.frame.characters

    @property
    def rules(self) -> Rules:
        return self._context.frame.rules

    @property
    def state(self) -> State:
        return State(self.world, self.characters)

    @property
    def table(self) -> LiveTable:
        return self._engine.table

    @property
    def schedule(self) -> Schedule:
        return self._engine.schedule

    @property
    def came_due(self) -> set[str]:
        return self._engine.came_due

    @property
    def entries(self) -> list[Entry]:
        self._engine.logbook.collect(self._context)
        return [line.entry for line in self._engine.logbook.lines]

    def start_with(self, preset: Preset) -> None:
        """Give a new campaign its plugins, its options and its game's own words."""
        self.take_words_of(preset)
        switch_on(self.table, preset.plugins)
        self.choose_options(preset.options)
        if preset.entries:
            say = self.installed.translator(self.world.language)
            self.play("entries", {"changes": with_texts_said(preset.entries, say)})

    def choose_options(self, values: Mapping[str, Json]) -> None:
        choose_options(self._context, values)

    def take_words_of(self, preset: Preset) -> None:
        """Use this preset's labels from now on."""
        self._context.change_world(preset=self.installed.full_name_of(preset))

    def play(
        self,
        name: str,
        args: Mapping[str, Json],
        viewer: Viewer = GM,
        *,
        options: Mapping[str, Json] | None = None,
    ) -> dict[str, Json]:
        """Return the command's result. `options` stand in for the campaign's, for it alone."""
        name, args, waiting = self.rules.command_meant(name), dict(args), self.world.waiting
        supply = Supply(deque(read_faces(args.pop("dice", []))))
        if viewer.gm:
            call = read_call(self.table, name, args)
        else:
            call = read_players_call(self.table, viewer, name, args, with_faces=bool(supply.faces))
            supply.only_for = call.characters[0].id if call.characters else None
        stand_ins = self._read_options(options or {})
        self.before_playing(call, supply, viewer, stand_ins)
        is_told = viewer.gm or may_read_result(call, self._context.frame)
        try:
            result = self._engine.play(call, supply, stand_ins, by_choice=not viewer.gm)
        except SkipRefused as refusal:
            if viewer.gm:
                raise
            hidden = Text("The skip cannot go on. The GM can answer, and will see why.")
            raise Refused(hidden) from refusal
        self.only_asked = call.is_query and self.world.waiting == waiting
        return result if is_told else {}

    def before_playing(
        self, call: Call, supply: Supply, viewer: Viewer, options: Mapping[str, Json]
    ) -> None:
        """A subclass that keeps a history hears here of each command that has been read."""

    def time_meant(self, words: str, *, forwards: bool) -> int:
        """The time that a date or an hour names, or that is a duration away. It may be any."""
        try:
            seconds = parse_typed_duration(
                self.installed.wording.in_english("duration", words), self.table.units
            )
        except TwoReadings:
            raise
        except Invalid:
            return time_named(self.table, words, forwards=forwards)
        if ":" in words:  # Here 21:00 is an hour of the day.
            return time_named(self.table, words, forwards=forwards)
        return self.world.time + (seconds if forwards else -seconds)

    def describe(self, character_id: str) -> describing.Description:
        return describing.describe(self.table, character_id)

    def dues(self, holder: str) -> list[tuple[str, Due]]:
        return self.table.gather(describing.due_hook(holder), holder)

    def vital_bar(self, character_id: str) -> Bar | None:
        return describing.vital_bar(self.table, character_id)

    def needs_healing(self, character_id: str) -> bool:
        """A vital bar whose plugin does not say must be full, or empty if it is a burden."""
        rules = self.rules
        if any(rules.hook.needs_healing(**self.table.arguments(character_id))):
            return True
        silent = set(rules.implementers["apply_blow"]) - set(rules.implementers["needs_healing"])
        bar = self.vital_bar(character_id) if silent else None
        if bar is None:
            return False
        return bar.value > 0 if bar.burden else bar.value < (bar.maximum or 0)

    def drop_secrets(self) -> None:
        """Leave the characters as their players know them."""
        for character in self.table.characters:
            self.rules.hook.drop_secrets(table=self.table, character=character)
        self._context.take_back_lent()
        self._context.frame = evolve(self._context.frame, entries=(), follow_ups=())

    def retry_waiting(self) -> None:
        self._engine.retry(Supply())

    def go_on(self, schedule: Schedule) -> None:
        """Run the skip that another transaction's watcher stopped in this state."""
        self._engine.run_clock(Supply(), resumed=False, schedule=schedule)

    def _read_options(self, values: Mapping[str, Json]) -> dict[str, Json]:
        fields = {name: self.installed.option(name) for name in values}
        return {name: field.write(field.read(values[name])) for name, field in fields.items()}
