"""Characters as a file prints them, before any rule has looked at them."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import Factory, define, frozen

from convalesce import Text
from convalesce_bridge.importing.grid import Cell


@frozen
class Fault:
    """What is wrong with a draft. Its `heading` is that of the cell to correct, if one is."""

    line: int
    problem: Text
    heading: str = ""


@frozen(kw_only=True)
class Draft:
    """Its `cells` are by their headings. With no `npc`, the file does not say.

    A `fault` is in the file's layout, and stands until the GM corrects this draft. A stat block is
    `printed`: it describes a creature at its best, and never the harm that it has taken.
    """

    file: str
    line: int
    name: str
    cells: Mapping[str, Cell]
    npc: bool | None = None
    count: int = 1
    fault: Fault | None = None
    printed: bool = False


@define
class Reading:
    """The drafts of some files, and for the GM what else those held."""

    drafts: list[Draft] = Factory(list)
    notes: list[Text] = Factory(list)
