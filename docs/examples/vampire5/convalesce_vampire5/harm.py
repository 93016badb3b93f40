"""Marking either track, and clearing it."""

from convalesce import Character, Effect, Table, Text, arg, extends, hookimpl
from convalesce_vampire5.profile import TRACKS, Profile, TrackName
from convalesce_vampire5.torpor import Torpor, fall
from convalesce_vampire5.tracks import KINDS, Kind


@extends("damage")
class Blow:
    type: Kind = arg("Type of damage", default="superficial")
    track: TrackName = arg("Track", default="health")
    halve: bool = arg("Halve superficial damage", default=True)


@extends("heal")
class Healing:
    type: Kind = arg("Type of damage", default="superficial")
    track: TrackName = arg("Track", default="health")


@hookimpl
def adjust_blow(character: Character, blow: Effect) -> Effect | None:
    if not character.has(Profile):
        return None
    fields = blow.read(Blow)
    halved = fields.type == "superficial" and fields.halve
    return blow.with_amount((blow.amount + 1) // 2) if halved else None


@hookimpl
def apply_blow(table: Table, character: Character, blow: Effect) -> None:
    profile = character.get(Profile)
    if profile is None:
        return
    fields = blow.read(Blow)
    before = profile.track(fields.track)
    after = before.marked(fields.type, blow.amount)
    character.update(Profile, **{fields.track: after})
    told = Text(
        "Takes {amount} {kind} damage to {track}.",
        amount=blow.amount,
        kind=KINDS[fields.type],
        track=TRACKS[fields.track],
    )
    character.log(told, tag="damage", audience="all" if fields.track == "health" else "owner")
    if fields.track != "health" or not after.ruined:
        return
    if profile.nature == "mortal":
        character.kill(Text("Dies of their wounds."))
    elif not character.has(Torpor):
        fall(table, character)
    elif before.ruined and fields.type == "aggravated":
        character.kill(Text("Meets Final Death."))


@hookimpl
def apply_healing(character: Character, healing: Effect) -> None:
    profile = character.get(Profile)
    if profile is None:
        return
    fields = healing.read(Healing)
    before = profile.track(fields.track)
    after = before.cleared(fields.type, healing.amount)
    if amount := after.free - before.free:
        character.update(Profile, **{fields.track: after})
        told = Text(
            "Heals {amount} {kind} damage to {track}.",
            amount=amount,
            kind=KINDS[fields.type],
            track=TRACKS[fields.track],
        )
        character.log(told, tag="healing", audience="all" if fields.track == "health" else "owner")


@hookimpl
def needs_healing(character: Character) -> bool:
    profile = character.get(Profile)
    return profile is not None and profile.health.free < profile.health.boxes
