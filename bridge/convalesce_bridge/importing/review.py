"""What the GM changes of an import, having seen what was read."""

from __future__ import annotations

from attrs import Factory, evolve, frozen

from convalesce.api.fields import Json
from convalesce_bridge.importing.drafts import Draft
from convalesce_bridge.importing.grid import Cell


@frozen
class Correction:
    """What the GM has changed of one draft, having seen it. `cells` are by their headings."""

    name: str | None = None
    npc: bool | None = None
    count: int | None = None
    cells: dict[str, str] = Factory(dict)
    left_out: bool = False

    def applied_to(self, draft: Draft) -> Draft:
        """A fault of layout is settled by the cell that it is about, or else by any word on it."""
        fault = draft.fault
        if fault and (fault.heading in self.cells if fault.heading else self != Correction()):
            fault = None
        cells = {h: Cell(draft.line, " ".join(text.split())) for h, text in self.cells.items()}
        return evolve(
            draft,
            name=draft.name if self.name is None else self.name.strip(),
            npc=draft.npc if self.npc is None else self.npc,
            count=self.count or draft.count,
            cells={**draft.cells, **cells},
            fault=fault,
        )


@frozen
class Review:
    """The GM's corrections, by each draft's place, and `entries` to put in the campaign first."""

    corrections: dict[str, Correction] = Factory(dict)
    entries: dict[str, Json] = Factory(dict)
