"""The cells of an `.xlsx`, as the spreadsheet last showed them."""

from __future__ import annotations

import io
import itertools
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from convalesce import Refused, Text
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.grid import Row, rows_of

MOST_BYTES = 16 * 1024 * 1024
"""Of its cells and texts once unpacked. Pictures are never unpacked, and do not count."""

_LAST_ROW = 1_048_576


def sheets_of(file: ImportedFile) -> dict[str, list[Row]]:
    """The rows of each sheet, by its title. One that is hidden has none."""
    try:
        _require_small(file)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and charts.
            shown, typed = (
                openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=stored)
                for stored in (True, False)
            )
            return {
                sheet.title: list(rows_of(file.name, _lines(sheet, typed[sheet.title])))
                for sheet in shown.worksheets
            }
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file.
        raise Refused(Text("{file} is damaged or cut short.", file=file.name)) from error


def _require_small(file: ImportedFile) -> None:
    """An archive lists the size of each part, and `zipfile` never reads past it."""
    parts = zipfile.ZipFile(io.BytesIO(file.data)).infolist()
    if sum(part.file_size for part in parts if "/media/" not in part.filename) > MOST_BYTES:
        reason = Text(
            "{file} holds over {size} MB of cells. Copy the characters to a new workbook.",
            file=file.name,
            size=MOST_BYTES >> 20,
        )
        raise Refused(reason)


def _lines(shown: Any, typed: Any) -> Iterator[tuple[int, list[str]]]:
    if shown.sheet_state != "visible":
        return
    for sheet in shown, typed:
        sheet.reset_dimensions()  # Some programs write a wrong size.
    rows = itertools.islice(zip(shown.iter_rows(), typed.values, strict=True), _LAST_ROW)
    for line, (cells, formulas) in enumerate(rows, 1):
        if formulas.count(None) < len(formulas):
            yield line, list(map(_text, cells, formulas))


def _text(cell: Any, formula: object) -> str:
    """A formula that was never worked out stays a formula, so that it is not taken for a blank."""
    value = cell.value
    if value is None:
        return "" if formula is None or cell.data_type == "str" else str(formula)
    if type(value) in (int, float):
        return f"{100 * value:.10g}%" if "%" in cell.number_format else f"{value:.15g}"
    return str(value)
