"""Importing from the board, which asks before it replaces anything."""

from __future__ import annotations

import base64
import gzip
import io
import zlib

from attrs import frozen

from convalesce import Refused, Text
from convalesce.api import limits
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json
from convalesce.api.names import clean_name
from convalesce_bridge.board.previews import preview
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import import_files, importer_of, replaced_by
from convalesce_bridge.importing.party import PartyImporter
from convalesce_bridge.importing.review import Review
from convalesce_bridge.session.caller import SocketCaller
from convalesce_bridge.session.view import reply_of


@frozen
class PackedFile:
    """In gzip, then base64, so that a long campaign's export fits in one message."""

    name: str
    packed: str


@frozen
class ImportParams:
    """`overwrite` is about characters' sheets only. `agreed` is a `replaces` that was read."""

    files: list[PackedFile]
    overwrite: bool = False
    agreed: list[str] | None = None
    review: Review | None = None
    reviewed: bool = False


def import_(caller: SocketCaller, params: ImportParams) -> Json:
    """Files that replace something wait until the GM has agreed to exactly that.

    Those that a person may have laid out in any way are shown until they have been `reviewed`.
    """
    campaign, files = caller.campaign, _unpack(params.files)
    if isinstance(importer := importer_of(campaign, files), PartyImporter):
        review, overwrite = params.review or Review(), params.overwrite
        if not params.reviewed:
            return {"preview": preview(caller, files, review, overwrite=overwrite)}
        receipt = importer.import_files(campaign, files, overwrite=overwrite, review=review)
        return reply_of(campaign, receipt, caller.viewer, caller.language)
    replaces = list(map(caller.say, replaced_by(campaign, files)))
    if replaces and replaces != params.agreed:
        return {"replaces": replaces}
    receipt = import_files(campaign, files, overwrite=params.overwrite or bool(replaces))
    return reply_of(campaign, receipt, caller.viewer, caller.language)


def _unpack(packed: list[PackedFile]) -> list[ImportedFile]:
    files, room = [], limits.FILE_BYTES
    for file in packed:
        name = clean_name(file.name)
        try:
            with gzip.open(io.BytesIO(base64.b64decode(file.packed, validate=True))) as stream:
                data = stream.read(room + 1)
        except (ValueError, OSError, EOFError, zlib.error):
            raise Invalid(Text("{file} arrived damaged.", file=name), field="files") from None
        if (room := room - len(data)) < 0:
            reason = Text("The board imports {size} MB at most.", size=limits.FILE_BYTES >> 20)
            raise Refused(reason)
        files.append(ImportedFile(name, data))
    return files
