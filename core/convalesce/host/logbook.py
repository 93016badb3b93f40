"""The log of one command, as it is written."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, get_args

from convalesce.api import limits
from convalesce.api.dice import Rolled
from convalesce.api.errors import Refused
from convalesce.api.slips import require_among
from convalesce.api.table import Audience, Weight
from convalesce.api.text import Text
from convalesce.host.guard import acting
from convalesce.host.state import Entry, Record

if TYPE_CHECKING:
    from convalesce.host.draft import Draft

_AUDIENCES, _WEIGHTS = get_args(Audience), get_args(Weight)


class Logbook:
    """Lines count once their event is done; an event that stops for a question leaves none."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.entries: list[Entry] = []
        self.subjects: dict[int, Record] = {}
        """By index in `entries`, the character as the entry's event left them."""
        self._pending: list[Entry] = []
        self._rolls: dict[str | None, list[tuple[Rolled, Text, str]]] = {}
        self._routines: dict[str | None, dict[str, int]] = {}

    def note_roll(self, character_id: str, rolled: Rolled, why: Text) -> None:
        if rolled.faces:
            self._rolls.setdefault(character_id, []).append((rolled, why, acting.get()))

    def write(
        self,
        character_id: str | None,
        text: Text,
        audience: Audience = "all",
        weight: Weight = "normal",
        tag: str = "",
        options: Iterable[str] = (),
    ) -> None:
        require_among("audience", audience, _AUDIENCES)
        require_among("weight", weight, _WEIGHTS)
        draft, plugin = self._draft, acting.get()
        name = None
        if character_id:
            record = draft.records[character_id]
            name, audience = record.name, "gm" if record.npc else audience
        entry = Entry(draft.now, text, character_id, name, audience, weight, str(tag), plugin)
        if chosen := draft.world.options:
            names = (option if "." in option else f"{plugin}.{option}" for option in options)
            entry.options = {option: chosen[option] for option in names if option in chosen}
        if rolls := self._rolls.pop(character_id, None):
            entry.dice = tuple(rolled for rolled, _, _ in rolls)
        self._pending.append(entry)

    def discard(self) -> None:
        self._pending.clear()
        self._rolls.clear()

    def confirm(self) -> None:
        while self._rolls:  # Every die is logged, even if its rule said nothing.
            character_id, rolls = next(iter(self._rolls.items()))
            told = [Text("{why} ({dice})", why=why, dice=str(rolled)) for rolled, why, _ in rolls]
            self.write(character_id, Text("Rolled: {rolls}.", rolls=told), "owner")
            self._pending[-1].plugin = rolls[-1][2]
        for entry in self._pending:
            index = self._append(entry)
            if entry.character and self._draft.exists(entry.character):
                self.subjects[index] = self._draft.records[entry.character]
        self._pending.clear()
        if len(self.entries) > limits.LOG_ENTRIES_PER_COMMAND:
            raise Refused(
                Text("Too much happens in that time for one command. Take shorter steps.")
            )

    def _append(self, entry: Entry) -> int:
        """Add the entry, or count it with its like if only routine has happened since."""
        if entry.weight == "routine" and not entry.dice:
            routines = self._routines.setdefault(entry.character, {})
            index = routines.get(entry.text.id)
            if index is not None and (earlier := self.entries[index]).text == entry.text:
                earlier.times += 1
                earlier.last_time = entry.time
                return index
            routines[entry.text.id] = len(self.entries)
        else:
            self._routines.pop(entry.character, None)
        self.entries.append(entry)
        return len(self.entries) - 1
