"""Campaigns in and out of the folder, as the contents of messages."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from convalesce import Preset, Refused, Text
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.presets import as_toml
from convalesce_bridge.campaign.store.errors import Damaged, StorageError
from convalesce_bridge.campaign.store.salvage import Salvage
from convalesce_bridge.campaign.store.soundness import require_intact
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.home.home import Handler, Home, HomeCaller
from convalesce_bridge.home.library import Entry
from convalesce_bridge.importing import exports
from convalesce_bridge.importing.restoring import copy_campaign, identify, take_new_id
from convalesce_bridge.tabletops.connectors import Download

_SQLITE = b"SQLite format 3\0"


@frozen
class File:
    """Its `name` is for messages, and never becomes a path."""

    name: str
    base64: str

    def decoded(self) -> ImportedFile:
        try:
            return ImportedFile(self.name, base64.b64decode(self.base64, validate=True))
        except ValueError:
            raise Invalid(Text("{file} is not valid base64.", file=self.name)) from None


def encoded(download: Download) -> Json:
    return {"name": download.name, "base64": base64.b64encode(download.data).decode()}


@frozen
class DownloadParams:
    campaign: str
    kind: Literal["campaign", "export", "preset"]


def download(caller: HomeCaller, params: DownloadParams) -> Json:
    home, entry = caller.home, caller.library.find(params.campaign)
    try:
        with home.reading(entry) as campaign:
            file = encoded(_written(home, entry, campaign, params.kind))
            copy = None if params.kind == "preset" else identify(campaign, entry.name)
            return {"file": file, "notes": [], "copy": copy}
    except Damaged:
        if params.kind != "export":
            raise
    with contextlib.closing(Salvage(entry.path)) as salvage:
        left = _as_download(entry, exports.export_text(salvage.state(), salvage.log()))
    told = Text("The export has what could be read. It may lack the latest changes.")
    return {"file": encoded(left), "notes": [caller.say(told)]}


def _written(home: Home, entry: Entry, campaign: Campaign, kind: str) -> Download:
    if kind == "preset":
        return Download(f"{entry.name}.toml", as_toml(campaign).encode())
    require_intact(campaign.database)
    if kind == "campaign":
        with home.library.scratch_file() as scratch:
            return Download(entry.path.name, campaign.database.backup(scratch).read_bytes())
    with campaign.snapshot() as copy:
        return _as_download(entry, exports.export_text(copy.state, exports.standing_log(copy)))


def _as_download(entry: Entry, export: Iterator[str]) -> Download:
    return Download(f"{entry.name}.json", "".join(export).encode(errors="backslashreplace"))


@frozen
class UploadParams:
    name: str
    file: File


def upload(caller: HomeCaller, params: UploadParams) -> Json:
    """A new campaign from a campaign's file, a backup or an export."""
    home, entry, file = caller.home, caller.library.new(params.name), params.file.decoded()
    if file.data.startswith(_SQLITE):
        _take_campaign(home, entry, file)
    else:
        _require_export(file)
        with Campaign.create(None, home.installed, Preset("", "", ())) as campaign:
            exports.import_campaign(campaign, file.json, file.name, overwrite=False)
            campaign.database.backup(entry.path)
    return {"name": entry.name}


@frozen
class CheckParams:
    file: File


def check_upload(caller: HomeCaller, params: CheckParams) -> Json:
    """Refuse a file that `upload` would not take, before the GM is asked for a name."""
    if not (file := params.file.decoded()).data.startswith(_SQLITE):
        _require_export(file)
    return {}


def _require_export(file: ImportedFile) -> None:
    if file.name.lower().endswith(".py"):
        raise Refused(Text("{file} is a plugin. “Plugins” says where it goes.", file=file.name))
    if not _is_export(file):
        told = Text(
            "{file} is no campaign, backup or export. To bring in characters, "
            "open a campaign and drop their file on its board.",
            file=file.name,
        )
        raise Refused(told)


def _is_export(file: ImportedFile) -> bool:
    with contextlib.suppress(Refused):
        return exports.is_export(file.json)
    return False


def _take_campaign(home: Home, entry: Entry, file: ImportedFile) -> None:
    with home.library.scratch_file() as scratch:
        scratch.write_bytes(file.data)
        try:
            copy_campaign(entry.path, scratch, home.installed)
        except Damaged as error:
            raise Refused(Text("{file} is damaged or cut short.", file=file.name)) from error
        except StorageError as error:
            raise Refused(_naming(error.reason, str(scratch), file.name)) from error
    with home.reading(entry) as campaign:
        if campaign.identity.id in _ids_of_others(home, entry):
            take_new_id(campaign)


def _ids_of_others(home: Home, newcomer: Entry) -> set[str]:
    ids = set()
    for entry in home.library.entries():
        if entry != newcomer and not entry.archived:
            with contextlib.suppress(Refused), home.reading(entry) as campaign:
                ids.add(campaign.identity.id)
    return ids


def _naming(reason: Text, scratch: str, name: str) -> Text:
    """The GM knows the file by its own name."""
    values = {key: name if value == scratch else value for key, value in reason.values.items()}
    return Text(reason.id, reason.plural, **values)


METHODS: dict[str, Handler] = {"download": download, "upload": upload, "check_upload": check_upload}
