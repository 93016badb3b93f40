"""Writing the log."""

from __future__ import annotations

from collections.abc import Iterable
from typing import get_args

from attrs import evolve

from convalesce.api import known_names, limits
from convalesce.api.audience import AUDIENCES, Audience, narrower
from convalesce.api.checks import require_among
from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.table import Weight
from convalesce.api.text import Text
from convalesce.engine.context import Context
from convalesce.engine.frame import LoggedEntry, Roll
from convalesce.registry.guard import acting
from convalesce.state.records import TABLE
from convalesce.state.values import Entry

_WEIGHTS = get_args(Weight)


def write_line(
    context: Context,
    holder: str,
    text: Text,
    audience: Audience = "all",
    weight: Weight = "normal",
    tag: str = "",
    options: Iterable[str] = (),
    plugin: str | None = None,
) -> None:
    """Add an entry to the present event's, with its holder's dice since the last."""
    require_among("audience", audience, AUDIENCES)
    require_among("weight", weight, _WEIGHTS)
    frame, plugin = context.frame, plugin or acting.get()
    record, audience = frame[holder], narrower(audience, context.audience)
    carried = [roll for roll in frame.rolls if roll.holder == holder and _fits(roll, audience)]
    names = [option if "." in option else f"{plugin}.{option}" for option in options]
    entry = Entry(
        frame.world.time,
        text,
        holder or None,
        record.name or None,
        "gm" if record.npc or (holder == TABLE and audience == "owner") else audience,
        weight,
        str(tag),
        plugin,
        options=_rulings(context, names),
        dice=tuple(roll.rolled for roll in carried),
        secret=record.npc and audience == "gm",
        cause=_cause(context, audience),
        open_roll=tag == known_names.ROLL and {roll.audience for roll in carried} == {"all"},
    )
    rolls = tuple(roll for roll in frame.rolls if roll not in carried)
    context.frame = evolve(frame, entries=(*frame.entries, entry), rolls=rolls)


def _cause(context: Context, audience: Audience) -> str:
    name, known_to = context.cause or ("", "all")
    return name if narrower(known_to, audience) == audience else ""


def _fits(roll: Roll, audience: Audience) -> bool:
    return narrower(roll.audience, audience) == audience


def _rulings(context: Context, names: list[str]) -> dict[str, Json]:
    """Those of these options that the table chose itself, rather than took from its preset."""
    chosen = context.chosen_options
    rulings = {name: chosen[name] for name in names if name in chosen}
    if rulings and (preset := context.registry.preset_named(context.world.preset)):
        return {name: v for name, v in rulings.items() if (name, v) not in preset.options.items()}
    return rulings


def finish_lines(context: Context) -> None:
    """Move the present event's entries to the log. Every die is logged, even if no rule told it."""
    while rolls := context.frame.rolls:
        holder, audience = rolls[0].holder, narrower(rolls[0].audience, "owner")
        own = [roll for roll in rolls if roll.holder == holder and _fits(roll, audience)]
        told = [Text("{why} ({dice})", why=roll.why, dice=str(roll.rolled)) for roll in own]
        text = Text("Rolled: {rolls}.", rolls=told)
        write_line(context, holder, text, audience, plugin=own[-1].plugin)
    frame = context.frame
    if frame.entries:
        lines = (
            LoggedEntry(entry, frame.characters.get(entry.character or ""))
            for entry in frame.entries
        )
        context.frame = evolve(frame, entries=(), log=(*frame.log, *lines))


class Logbook:
    """The lines that no savepoint can reach any more. A routine line that repeats is counted."""

    def __init__(self) -> None:
        self.lines: list[LoggedEntry] = []
        self._routines: dict[tuple[str | None, bool], dict[str, int]] = {}
        """For each character, where their routine lines are, since the last that was not.

        The GM's are counted apart, since a gap in a player's count would betray one.
        """

    def collect(self, context: Context) -> None:
        """Take the frame's log, so that a long skip does not carry it from frame to frame."""
        finish_lines(context)
        if log := context.frame.log:
            context.frame = evolve(context.frame, log=())
            for line in log:
                self._add(line)
        if len(self.lines) > limits.LOG_ENTRIES_PER_COMMAND:
            raise Refused(
                Text(
                    "One command may write {limit} log entries at most. Take shorter steps.",
                    limit=limits.LOG_ENTRIES_PER_COMMAND,
                )
            )

    def _add(self, line: LoggedEntry) -> None:
        entry = line.entry
        whose = entry.character, entry.audience == "gm"
        if entry.weight != "routine" or entry.dice:
            self._routines.pop(whose, None)
            self.lines.append(line)
            return
        routines = self._routines.setdefault(whose, {})
        index = routines.get(entry.text.id)
        if index is not None and (earlier := self.lines[index].entry).text == entry.text:
            counted = evolve(earlier, times=earlier.times + 1, last_time=entry.time)
            self.lines[index] = LoggedEntry(counted, line.subject)
        else:
            routines[entry.text.id] = len(self.lines)
            self.lines.append(line)
