"""Listing, opening, renaming, copying and archiving campaigns."""

from __future__ import annotations

from attrs import frozen

from convalesce import Refused, Text
from convalesce.campaign import Campaign, Json, restore
from convalesce_bridge.home.home import Handler, Visitor
from convalesce_bridge.home.library import Entry
from convalesce_bridge.importing.exports import forget_ids
from convalesce_bridge.session.rpc import NoParams
from convalesce_bridge.tokens import Tokens


def campaigns(visitor: Visitor, params: NoParams) -> Json:
    """The last used comes first. Archived ones are not opened, so they are never upgraded."""
    entries = sorted(visitor.library.entries(), key=lambda entry: -entry.last_used)
    return {
        "folder": str(visitor.library.folder),
        "campaigns": [_describe(visitor, entry) for entry in entries if not entry.archived],
        "archived": [entry.name for entry in entries if entry.archived],
    }


def _describe(visitor: Visitor, entry: Entry) -> Json:
    described = {"name": entry.name, "used": entry.last_used, "problem": None}
    try:
        with visitor.home.reading(entry) as campaign:
            return described | _glance(visitor, entry, campaign)
    except Refused as refusal:
        return described | {"problem": visitor.say.reason(refusal)}


def _glance(visitor: Visitor, entry: Entry, campaign: Campaign) -> dict[str, Json]:
    say, world = campaign.translator(visitor.language), campaign.world
    preset = campaign.installed.preset_named(world.preset)
    warnings = visitor.home.warnings[entry.path] + [
        Text("The plugin {plugin} is on, but missing or broken. Its data is kept.", plugin=plugin)
        for plugin in campaign.rules.missing
    ]
    return {
        "game": preset and say.by(world.preset.partition(".")[0])(preset.title or preset.name),
        "clock": say(Text.moment(world.time)),
        "party": [
            {"id": record.id, "name": record.name}
            for record in campaign.characters.values()
            if not record.npc
        ],
        "warnings": [say(warning) for warning in warnings],
    }


@frozen
class CampaignParams:
    campaign: str


def open_(visitor: Visitor, params: CampaignParams) -> Json:
    entry = visitor.library.find(params.campaign)
    with visitor.home.reading(entry):
        return {"page": visitor.home.host.open(entry.path)}


@frozen
class NamingParams:
    campaign: str
    name: str


def rename(visitor: Visitor, params: NamingParams) -> Json:
    source = visitor.library.find(params.campaign)
    target = visitor.library.new(params.name, replacing=source)
    if target.name != source.name:
        visitor.home.move(source, target)
    return {"name": target.name}


def copy(visitor: Visitor, params: NamingParams) -> Json:
    """No link to the original opens the copy, and no tabletop follows it."""
    source, target = visitor.library.find(params.campaign), visitor.library.new(params.name)
    with visitor.home.reading(source):
        restore(target.path, source.path, visitor.home.installed, forget_ids)
    with visitor.home.reading(target) as copied:
        forget_ids(copied)
        Tokens(copied).revoke(Tokens(copied).all())
    return {"name": target.name}


def archive(visitor: Visitor, params: CampaignParams) -> Json:
    source = visitor.library.find(params.campaign)
    visitor.home.move(source, visitor.library.place(source.name, archived=True))
    return {"name": source.name}


def unarchive(visitor: Visitor, params: CampaignParams) -> Json:
    source = visitor.library.find(params.campaign, archived=True)
    visitor.library.move(source, visitor.library.place(source.name, archived=False))
    return {"name": source.name}


METHODS: dict[str, Handler] = {
    "campaigns": campaigns,
    "open": open_,
    "rename": rename,
    "copy": copy,
    "archive": archive,
    "unarchive": unarchive,
}
