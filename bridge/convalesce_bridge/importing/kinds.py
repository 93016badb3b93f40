"""Telling what a file is, so that one we cannot read is refused with what to do instead."""

from __future__ import annotations

import re
from pathlib import PurePath

from convalesce import Refused, Text
from convalesce_bridge.extensions import ImportedFile

_ZIP, _OLD_OFFICE, _SQLITE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"SQLite format 3\0"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)", re.S)
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.I)
_IN_A_WORKBOOK = b"xl/workbook", b"opendocument.spreadsheet"
_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers", ".gsheet"}
_DOCUMENTS = {".docx", ".doc", ".odt", ".pages", ".rtf"}
_LEVEL_DB = re.compile(r"[0-9]{6}\.(ldb|log)|CURRENT|MANIFEST-[0-9]+")


def suffix_of(file: ImportedFile) -> str:
    return PurePath(file.name).suffix.lower()


def is_json(file: ImportedFile) -> bool:
    """Whether it holds a JSON object or list. That counts for more than its name."""
    try:
        return isinstance(file.json, dict | list)
    except Refused:
        return False


def is_workbook(file: ImportedFile) -> bool:
    """Whether it is an `.xlsx`, whatever its name."""
    return file.data.startswith(_ZIP) and b"xl/workbook.xml" in file.data


def why_unreadable(file: ImportedFile) -> Text | None:
    """For a kind of file that GMs have and that we do not read."""
    data, name, suffix = file.data, file.name, suffix_of(file)
    if is_workbook(file):
        return None
    packed = data.startswith((_ZIP, _OLD_OFFICE))
    if data.startswith(_SQLITE):
        return Text(
            "{file} is a database, as a campaign's own file is. To play that campaign, open it "
            "instead. To copy it into this one, export it first, and import the export.",
            file=name,
        )
    if suffix in _WORKBOOKS or (packed and any(mark in data for mark in _IN_A_WORKBOOK)):
        return Text(
            "{file} is in a format of spreadsheet that cannot be read, or has a password. Save it "
            "as .xlsx or CSV, or copy its cells and paste them on the board.",
            file=name,
        )
    if data.startswith(b"%PDF-"):
        return _made_to_be_read(name, Text("a PDF"))
    if _PICTURE.match(data):
        return _made_to_be_read(name, Text("a picture"))
    if _WEB_PAGE.match(data):
        return _made_to_be_read(name, Text("a web page"))
    if suffix in _DOCUMENTS or data.startswith((_OLD_OFFICE, rb"{\rtf")):
        return _made_to_be_read(name, Text("a word processor's document"))
    if packed:
        return Text("{file} is an archive. Unpack it, and import the files in it.", file=name)
    if _LEVEL_DB.fullmatch(name):
        return Text(
            "{file} is part of a compendium of Foundry 11 or later. In Foundry, right-click each "
            "actor, choose Export Data, and import those files.",
            file=name,
        )
    return None


def _made_to_be_read(file: str, kind: Text) -> Text:
    return Text(
        "{file} is {kind}, which holds no data that can be imported. Export the characters as "
        "JSON from where they were made, or copy their stat blocks and paste them on the board.",
        file=file,
        kind=kind,
    )
