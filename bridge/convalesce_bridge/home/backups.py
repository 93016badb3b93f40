"""Making backups, and putting one back."""

from __future__ import annotations

import re

from attrs import frozen

from convalesce import Refused, Text
from convalesce.campaign import Damaged, Json, require_intact, restore
from convalesce_bridge.home.campaigns import CampaignParams
from convalesce_bridge.home.home import Handler, Visitor
from convalesce_bridge.importing.exports import forget_ids

_KINDS = {
    "backup": Text("Made by you"),
    "automatic": Text("Made on opening"),
    "before-restore": Text("Kept before a restore"),
    "before-upgrade": Text("Kept before an upgrade"),
    "rescued": Text("Rescued when the file was lost"),
}


def backups(visitor: Visitor, params: CampaignParams) -> Json:
    return {
        "backups": [
            {
                "file": backup.path.name,
                "time": _as_iso(backup.time),
                "kind": visitor.say(_KINDS[backup.kind]),
            }
            for backup in visitor.library.find(params.campaign).backups()
        ]
    }


def _as_iso(time: str) -> str:
    return re.sub(r"(....)(..)(..)-(..)(..)(..)", r"\1-\2-\3T\4:\5:\6", time)


def back_up(visitor: Visitor, params: CampaignParams) -> Json:
    with visitor.home.reading(visitor.library.find(params.campaign)) as campaign:
        require_intact(campaign.database)
        return {"file": campaign.database.backup().name}


@frozen
class RestoreParams:
    campaign: str
    file: str


def restore_(visitor: Visitor, params: RestoreParams) -> Json:
    home, entry = visitor.home, visitor.library.find(params.campaign)
    backup = entry.backup(params.file)
    home.host.close(entry.path)  # A damaged file is moved aside, which Windows refuses if open.
    try:
        kept = restore(entry.path, backup.path, home.installed, forget_ids)
    except Damaged as error:
        raise Refused(Text("This backup is damaged. Nothing was changed: try another.")) from error
    return {"kept": kept and kept.name}


METHODS: dict[str, Handler] = {"backups": backups, "back_up": back_up, "restore": restore_}
