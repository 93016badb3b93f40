"""A whole campaign as readable JSON: no token, key, link or undo history."""

from __future__ import annotations

import re

from convalesce import YEAR, Refused, Text, fold
from convalesce.campaign import (
    TABLE,
    Campaign,
    Entry,
    Invalid,
    Json,
    Receipt,
    Record,
    Roster,
    State,
    Transaction,
    World,
    clean_name,
    codec,
    current_format,
    limits,
    require_known_format,
)
from convalesce_bridge.tokens import Tokens

_MARK = "convalesce"


def export_campaign(campaign: Campaign) -> Json:
    with campaign.database.transaction(write=False):
        campaign.catch_up()
        log = [codec.write(entry) for _, entry in campaign.journal.entries_backwards()]
    return {
        _MARK: current_format(),
        "world": codec.write(campaign.world.without_revisions()),
        "characters": [codec.write(record) for record in campaign.characters.values()],
        "log": log[::-1],
    }


def is_export(document: Json) -> bool:
    return isinstance(document, dict) and _MARK in document


def import_campaign(campaign: Campaign, document: Json, file: str, *, overwrite: bool) -> Receipt:
    """Replace the campaign with an export, as one step that can be undone."""
    world, records, log = _read(document, file)

    def replace(transaction: Transaction) -> dict[str, Json]:
        if transaction.characters and not overwrite:
            raise Refused(
                Text(
                    "This campaign has characters. Import {file} into a new one, "
                    "or use --overwrite to replace them.",
                    file=file,
                )
            )
        transaction.replace(State(world, Roster.of(records)), log)
        transaction.label = f"import {file}"
        return {"names": [record.name for record in records]}

    def forget_old_ids(_: Receipt) -> None:
        """Its ids are another campaign's, so players' tokens and tabletop links would mislead."""
        tokens = Tokens(campaign)
        tokens.revoke(token for token in tokens.all() if not token.viewer.gm)
        campaign.notes.clear()

    return campaign.transact(replace, kind="import", also_save=forget_old_ids)


def _read(document: Json, file: str) -> tuple[World, list[Record], list[Entry]]:
    if not is_export(document):
        raise Refused(Text("{file} is not a Convalesce export.", file=file))
    if type(document[_MARK]) is not int or document[_MARK] < 1:
        reason = Text(
            "{file} gives its format as {found}. An export's numbers are whole, "
            "with no quotes and no decimal point.",
            file=file,
            found=codec.dumps(document[_MARK])[:20],
        )
        raise Refused(reason)
    require_known_format(file, document[_MARK])
    try:
        if document.keys() != {_MARK, "world", "characters", "log"}:
            raise Invalid(Text("An export has the keys convalesce, world, characters and log."))
        world = codec.read(document["world"], World, "world")
        saved = codec.read(document["characters"], list[Json], "characters")
        records = [codec.read(item, Record, f"characters[{n}]") for n, item in enumerate(saved)]
        _check_records(records)
        _check_world(world, {record.id for record in records})
        return world, records, codec.read(document["log"], list[Entry], "log")
    except Invalid as error:
        raise Refused(Text("{file}: {problem}", file=file, problem=error.reason)) from error


def _check_records(records: list[Record]) -> None:
    if len(records) > limits.CHARACTERS:
        raise Invalid(Text("A campaign holds {limit} characters at most.", limit=limits.CHARACTERS))
    seen: set[tuple[str, str]] = set()
    for record in records:
        keys = {("id", record.id), ("name", fold(clean_name(record.name)))}
        if keys & seen or not re.fullmatch(r"c[1-9][0-9]{0,11}", record.id):
            raise Invalid(Text("{name} needs a name and an id of their own.", name=record.name))
        seen |= keys


def _check_world(world: World, ids: set[str]) -> None:
    skips = [skip for skip in (world.skip, world.paused) if skip]
    named = {question.character for question in world.questions}
    named |= {event.character for event in world.waiting}
    latest = world.time + limits.YEARS_PER_SKIP * YEAR
    sound = (
        0 <= world.time < 2**53
        and named <= {None, *ids}
        and world.table.id == TABLE
        and world.table.active
        and all((question.dice is None) != (question.pick is None) for question in world.questions)
        and all(skip.start <= world.time <= skip.until <= latest for skip in skips)
        and all(re.fullmatch(r"c[0-9]{1,12}", id_) for skip in skips for id_ in skip.resting)
        and all(
            type(event.data.get("amount")) is int and type(event.data.get("fields")) is dict
            for event in world.waiting
            if event.kind in ("blow", "healing") or event.name == "on_damage"
        )
    )
    if not sound:
        raise Invalid(Text("Its clock, skip or questions do not fit its characters."))
