"""Reading a table's rows as characters, and telling its NPCs from its player characters."""

from __future__ import annotations

from collections.abc import Sequence

from convalesce import Text, fold
from convalesce_bridge.importing import sides
from convalesce_bridge.importing.columns import NAME, Columns, is_blank, tick
from convalesce_bridge.importing.drafts import Draft, Fault, Reading
from convalesce_bridge.importing.grid import Cell, Row, Table, at_line, texts

_NPC = "npc"
_SUMMARIES = {"total", "totals", "totaux", "sum", "somme", "average", "mean", "moyenne"}


def read_table(file: str, table: Table, columns: Columns, into: Reading) -> None:
    reader = _Reader(file, columns, table)
    into.drafts += filter(None, map(reader.read, table[1][1:]))
    if rows := reader.unused_rows:
        told = Text(
            "Left out of {file}, as it describes no character: “{rows}”.",
            "Left out of {file}, as they describe no character: “{rows}”.",
            file=file,
            rows=rows,
            count=len(rows),
        )
        into.notes.append(told)


class _Reader:
    def __init__(self, file: str, columns: Columns, table: Table) -> None:
        self._file, self._columns = file, columns
        self._among_npcs: bool | None = None
        """What the title of the present group of rows says, if it has one."""
        self._unclear_title: Cell | None = None
        self.unused_rows: list[str] = []
        above, (header, *_) = table
        for cell in (cell for row in above for cell in row):
            if sides.is_npc(cell.text) or sides.mentions_npcs(cell.text):
                self._read_title(cell)
        self._take_header(header)

    def _take_header(self, header: Row) -> None:
        self._headings: list[str] = []
        self._places: dict[str, int] = {}
        """Which cell of a row holds each field."""
        for place, heading in enumerate(self._columns.qualified(texts(header))):
            name = self._columns.field_of(heading)
            if name and self._places.setdefault(name, place) != place:
                problem = Text(
                    "“{first}” and “{second}” would both give {field}. Rename or remove one.",
                    first=self._headings[self._places[name]],
                    second=heading,
                    field=self._columns.fields[name].label,
                )
                raise at_line(self._file, header[place].line, problem)
            is_new = heading and heading not in self._headings
            self._headings.append(heading if is_new else f"{heading} #{place + 1}".strip())
        self._type_places = [
            place
            for place, cell in enumerate(header)
            if sides.is_heading(cell.text) and place not in self._places.values()
        ]
        if sides.is_npc(header[self._places[NAME]].text):  # The names are headed "Monster".
            self._among_npcs, self._unclear_title = True, None

    def read(self, row: Row) -> Draft | None:
        """None for a row that is no character."""
        filled = {place: cell for place, cell in enumerate(row) if cell.text}
        if self._columns.is_header(texts(row)):  # As above a second group of characters.
            self._take_header(row)
            return None
        named = filled.get(self._places[NAME])
        # A title may have a row number or a remark beside it.
        known = [cell for place, cell in filled.items() if place in self._places.values()]
        alone = known or list(filled.values())
        if len(alone) == 1 and self._read_title(alone[0]):
            return None
        if len(filled) == 1 or (named and fold(named.text).rstrip(" :") in _SUMMARIES):
            self.unused_rows.append(next(iter(filled.values())).text[:60])
            return None
        cells = {
            p: cell for p, cell in filled.items() if p < len(self._headings) and cell is not named
        }
        named = named or Cell(row[0].line, "")
        npc, fault = self._side(named, cells)
        if max(filled) >= len(self._headings):
            problem = Text("It has more cells than there are headings. Is a separator in a cell?")
            fault = Fault(row[0].line, problem)
        by_heading = {self._headings[place]: cell for place, cell in cells.items()}
        return Draft(
            file=self._file,
            line=named.line,
            name=named.text,
            cells=by_heading,
            npc=npc,
            fault=fault,
        )

    def _read_title(self, cell: Cell) -> bool:
        """Return whether a cell that is alone in its row says who the characters below it are.

        Any other title, such as "Cultists", may end a group of player characters.
        """
        npcs = sides.is_npc(cell.text)
        if npcs is not None:
            self._among_npcs, self._unclear_title = npcs, None
        elif self._among_npcs is False or sides.mentions_npcs(cell.text):
            self._unclear_title = cell
        return npcs is not None

    def _side(self, named: Cell, cells: dict[int, Cell]) -> tuple[bool | None, Fault | None]:
        """The row's own word wins over its group's. The cells that tell are taken from `cells`."""
        said, name = [], named.text[:60]
        if (box := cells.pop(self._places.get(_NPC, -1), None)) and not is_blank(box.text):
            if (ticked := tick(box.text)) is None:
                return None, _unclear(box, name)
            said.append(ticked)
        for place in cells.keys() - self._places.values():
            npc = sides.is_npc(cells[place].text) if place in self._type_places else None
            if npc is not None or sides.says_npc(cells[place].text):
                said.append(npc is not False)
            if npc is not None:
                del cells[place]
        if len(set(said)) > 1:
            problem = Text("{name} is given both as an NPC and as a PC.", name=name)
            return None, Fault(named.line, problem)
        if said:
            return said[0], None
        if _NPC in self._places:  # In that column, a blank means a player character.
            return self._among_npcs, None
        types = [cells[place] for place in self._type_places if place in cells]
        return self._among_npcs, self._doubt(named, types)

    def _doubt(self, named: Cell, types: Sequence[Cell]) -> Fault | None:
        """Nobody is taken for a player character by a guess, since players would then see them."""
        unclear = types[0] if types else self._unclear_title
        if unclear and not self._among_npcs:
            return _unclear(unclear, named.text[:60])
        if self._type_places and self._among_npcs is None:
            problem = Text(
                "Say under “{heading}” whether {name} is a PC or an NPC.",
                heading=self._headings[self._type_places[0]],
                name=named.text[:60],
            )
            return Fault(named.line, problem)
        return None


def _unclear(cell: Cell, name: str) -> Fault:
    problem = Text(
        "“{value}” does not say whether {name} is a player character. Write PC or NPC.",
        value=cell.text[:60],
        name=name,
    )
    return Fault(cell.line, problem)
