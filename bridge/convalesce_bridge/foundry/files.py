"""Importing the files that Foundry's Export Data writes."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from convalesce.api import limits
from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.names import fold
from convalesce.api.text import Text
from convalesce.host.campaign import Campaign, Outcome
from convalesce.host.engine import Engine
from convalesce.sheets import Document
from convalesce_bridge.foundry import characters
from convalesce_bridge.foundry.adapters import Adapters, Sheet
from convalesce_bridge.sync import Link, Links


def actors_in(file: str, document: Json) -> Iterator[Document]:
    """The actor that a file holds, or each of a list."""
    for data in document if isinstance(document, list) and document else [document]:
        actor = Document(data if isinstance(data, dict) else {})
        if not isinstance(actor.get("system"), dict):
            reason = Text("{file} is neither a Foundry actor nor a Convalesce export.", file=file)
            raise Refused(reason)
        if not fold(actor.name):
            raise Refused(Text("The actor in {file} has no name.", file=file))
        yield actor


def import_actors(
    campaign: Campaign, documents: Sequence[tuple[str, Json]], *, overwrite: bool
) -> Outcome:
    """All of them as one undo step, or none."""
    # A file that is given twice, or beside its copy, counts once.
    distinct = {json.dumps(document): (file, document) for file, document in documents}
    actors = [actor for each in distinct.values() for actor in actors_in(*each)]
    if len(actors) > limits.CHARACTERS:
        raise Refused(Text("An import takes at most {limit} actors.", limit=limits.CHARACTERS))
    origins = characters.origins(campaign)
    placed: dict[str, str] = {}

    def work(engine: Engine) -> dict[str, Json]:
        adapters = Adapters(campaign)
        placed.clear()
        for actor in actors:
            sheet = adapters.read(actor)
            placed[_place(engine, sheet, origins, placed, overwrite=overwrite)] = _uuid(actor)
        engine.label = f"import {', '.join(file for file, _ in documents[:4])}"
        return {"ids": list(placed), "names": [engine.draft.records[id_].name for id_ in placed]}

    def remember(_: Outcome) -> None:
        for character_id, uuid in placed.items():
            if uuid:
                origins.put(Link(uuid, character_id))

    return campaign.transact(work, alongside=remember)


def _place(
    engine: Engine, sheet: Sheet, origins: Links, placed: dict[str, str], *, overwrite: bool
) -> str:
    """Update the character that this actor already is, or add one."""
    draft, reading, uuid = engine.draft, sheet.reading, _uuid(sheet.actor)

    def free(character_id: str) -> bool:
        """A namesake is this actor, unless it is known to be another."""
        if character_id in placed:
            return bool(uuid) and placed[character_id] == uuid
        return not (uuid and origins.of(character_id))

    found, name = characters.find_or_name(draft, sheet, free)
    if (origin := origins.get(uuid)) and draft.exists(origin.character):
        found = origin.character
    if found is None:
        return characters.create(engine, sheet, name, npc=reading.npc)
    values = {**reading.traits, **(reading.state if overwrite else {})}
    characters.update(engine, sheet, found, values)
    return found


def _uuid(actor: Document) -> str:
    return actor.text("_stats.exportSource.uuid") or (actor.id and f"Actor.{actor.id}")
