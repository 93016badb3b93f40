"""Finding the table of characters in CSV, Markdown, or cells that were copied."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from attrs import frozen

from convalesce import Refused, Text
from convalesce.api import limits

_SEPARATORS = ",;\t|"
_MOST_ROWS = 2 * limits.CHARACTERS
_MOST_ROWS_ABOVE_THE_HEADER = 50
_MOST_COLUMNS = 1000
_UNDER_MARKDOWN_HEADINGS = re.compile(r"^(?=.*\|)(?=.*--|.*:-)[ \t|:-]+\r?$", re.M)
_MARKDOWN_LINK = re.compile(r"\[([^][]*)\]\([^()]*\)")


@frozen
class Cell:
    line: int
    text: str


Row: TypeAlias = Sequence[Cell]
IsHeader: TypeAlias = Callable[[Sequence[str]], bool]


Table: TypeAlias = tuple[list[Row], list[Row]]
"""The rows above a table, and the table: its header, then a row for each character."""


def table_in_text(file: str, text: str, is_header: IsHeader) -> Table | None:
    """The separator is whichever one makes a header, so nothing is guessed from the data."""
    if _UNDER_MARKDOWN_HEADINGS.search(text):
        return table_among(list(rows_of(file, _markdown(text))), is_header)
    for separator in _SEPARATORS:
        lenient = rows_of(file, _csv(file, text, separator, strict=False))
        if table_among(list(itertools.islice(lenient, _MOST_ROWS_ABOVE_THE_HEADER)), is_header):
            return table_among(list(rows_of(file, _csv(file, text, separator))), is_header)
    return None


def table_among(rows: list[Row], is_header: IsHeader) -> Table | None:
    """Characters who have a column each are given a row each.

    What stands to the left of their headings then counts as above the table.
    """
    top = rows[:_MOST_ROWS_ABOVE_THE_HEADER]
    for skipped, row in enumerate(top):
        if is_header(texts(row)):
            return rows[:skipped], rows[skipped:]
    for skipped, row in enumerate(top):
        first = next(number for number, cell in enumerate(row) if cell.text)
        down = [below[first].text for below in top[skipped:] if len(below) > first]
        if any(texts(row[first + 1 :])) and is_header(down) and not is_header(down[1:]):
            columns = _turned(rows[skipped:])
            table = [column for column in columns[first:] if any(texts(column))]
            return [*rows[:skipped], *columns[:first]], table
    return None


def texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def rows_of(file: str, lines: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    """Those that hold something, out of each line's number and cells."""
    for count, (line, row) in enumerate(lines):
        cells = [Cell(line, " ".join(text.split())) for text in row[:_MOST_COLUMNS]]
        if any(texts(cells)):
            if count > _MOST_ROWS or any(row[_MOST_COLUMNS:]):
                raise _too_large(file)
            yield cells


def _csv(
    file: str, text: str, separator: str, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Unless `strict`, a fault of quoting only ends the rows."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            problem = Text("A quotation mark is left open, or misplaced.")
            raise at_line(file, line, problem) from error


def _markdown(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.splitlines(), 1):
        if not _UNDER_MARKDOWN_HEADINGS.fullmatch(line):
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
            yield number, [without_markup(cell.replace("\\|", "|")) for cell in cells]


def without_markup(text: str) -> str:
    """Return Markdown as it is read: with no emphasis, no heading's marks, and no link."""
    return re.sub(r"^\s*#+ |\*+|`|\b_+|_+\b", "", _MARKDOWN_LINK.sub(r"\1", text))


def _turned(rows: Sequence[Row]) -> list[Row]:
    width = max(map(len, rows))
    padded = [[*row, *[Cell(row[0].line, "")] * (width - len(row))] for row in rows]
    return list(zip(*padded, strict=True))


def _too_large(file: str) -> Refused:
    return Refused(
        Text(
            "{file} is too large for a party: {rows} rows and {columns} columns at most.",
            file=file,
            rows=_MOST_ROWS,
            columns=_MOST_COLUMNS,
        )
    )


def at_line(file: str, line: int, problem: Text) -> Refused:
    return Refused(Text("{file}, line {line}: {problem}", file=file, line=line, problem=problem))
