"""Finding the characters in files, whether those hold a table, a workbook or stat blocks."""

from __future__ import annotations

from collections.abc import Sequence

import charset_normalizer
import click

from convalesce import Refused, Text
from convalesce.api import limits
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing import blocks
from convalesce_bridge.importing.columns import NAME, Columns
from convalesce_bridge.importing.drafts import Reading
from convalesce_bridge.importing.grid import Cell, table_among, table_in_text
from convalesce_bridge.importing.kinds import is_workbook, suffix_of
from convalesce_bridge.importing.tables import read_table

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_files(files: Sequence[ImportedFile], columns: Columns) -> Reading:
    reading = Reading()
    for file in files:
        before = len(reading.drafts)
        read = _read_workbook if is_workbook(file) else _read_text
        if not read(file, columns, reading):
            raise _nothing_known(file, columns)
        if len(reading.drafts) == before:
            raise Refused(Text("{file} has headings, and no character.", file=file.name))
    return reading


def _read_text(file: ImportedFile, columns: Columns, into: Reading) -> bool:
    """Return whether it has a table or a block."""
    if len(file.data) > limits.FILE_BYTES:
        raise Refused(
            Text("{file} is over {size} MB.", file=file.name, size=limits.FILE_BYTES >> 20)
        )
    decoded = charset_normalizer.from_bytes(file.data, cp_isolation=_ENCODINGS).best()
    if decoded is None:
        raise Refused(
            Text("{file} is not text that can be read. Save it as UTF-8.", file=file.name)
        )
    text = click.unstyle(str(decoded))  # What is copied from a terminal may keep its colours.
    if table := table_in_text(file.name, text, columns.is_header):
        read_table(file.name, table, columns, into)
        return True
    if suffix_of(file) in (".csv", ".tsv", ".tab"):
        return False
    into.drafts += (found := blocks.drafts_in(file.name, text, columns.field_of))
    return bool(found)


def _read_workbook(file: ImportedFile, columns: Columns, into: Reading) -> bool:
    from convalesce_bridge.importing.workbooks import sheets_of  # openpyxl is slow to load.

    sheets, others = sheets_of(file), []
    for title, rows in sheets.items():
        if table := table_among(rows, columns.is_header):
            place = file.name if len(sheets) == 1 else f"{file.name} ({title})"
            # A sheet's title may say that it holds NPCs, as a row above the table would.
            read_table(place, ([[Cell(1, title)], *table[0]], table[1]), columns, into)
        else:
            others.append(title)
    if others:
        told = Text(
            "Left out of {file}, as it shows no table of characters: the sheet {sheets}.",
            "Left out of {file}, as they show no table of characters: the sheets {sheets}.",
            file=file.name,
            sheets=others,
            count=len(others),
        )
        into.notes.append(told)
    return len(others) < len(sheets)


def _nothing_known(file: ImportedFile, columns: Columns) -> Refused:
    labels = [
        columns.fields[name].label
        for name, field in columns.to_add.items()
        if name != NAME and field.kind != "switch"
    ]
    return Refused(
        Text(
            "{file} has no stat block, and no row of headings that this campaign knows. A table "
            "needs “Name”, and some of: {headings}.",
            file=file.name,
            headings=labels,
        )
    )
