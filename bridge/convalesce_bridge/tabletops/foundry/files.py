"""Importing the files that Foundry's Export Data writes."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from convalesce import Refused, Text, fold
from convalesce.campaign import Campaign, Json, Receipt, Transaction, limits
from convalesce.sheets import Document
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import CampaignImporter
from convalesce_bridge.tabletops.foundry import characters
from convalesce_bridge.tabletops.foundry.adapters import Adapters, Sheet
from convalesce_bridge.tabletops.sync import Link, Links


class ActorImporter(CampaignImporter):
    def recognises(self, file: ImportedFile) -> bool:
        """Any JSON that nothing else takes, so that a refusal can say what is wrong with it."""
        _ = file.json
        return True

    def import_files(
        self, campaign: Campaign, files: Sequence[ImportedFile], *, overwrite: bool
    ) -> Receipt:
        return import_actors(
            campaign, [(file.name, file.json) for file in files], overwrite=overwrite
        )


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
) -> Receipt:
    """All of them as one undo step, or none."""
    # A file that is given twice, or beside its copy, counts once.
    distinct = {json.dumps(document): (file, document) for file, document in documents}
    actors = [actor for each in distinct.values() for actor in actors_in(*each)]
    if len(actors) > limits.CHARACTERS:
        raise Refused(Text("An import takes at most {limit} actors.", limit=limits.CHARACTERS))
    origins = characters.origins(campaign)
    placed: dict[str, str] = {}

    def work(transaction: Transaction) -> dict[str, Json]:
        adapters = Adapters(campaign)
        placed.clear()
        for actor in actors:
            sheet = adapters.read(actor)
            placed[_place(transaction, sheet, origins, placed, overwrite=overwrite)] = _uuid(actor)
        transaction.label = f"import {', '.join(file for file, _ in documents[:4])}"
        return {"ids": list(placed), "names": [transaction.characters[id_].name for id_ in placed]}

    def remember(_: Receipt) -> None:
        for character_id, uuid in placed.items():
            if uuid:
                origins.put(Link(uuid, character_id))

    return campaign.transact(work, also_save=remember)


def _place(
    transaction: Transaction,
    sheet: Sheet,
    origins: Links,
    placed: dict[str, str],
    *,
    overwrite: bool,
) -> str:
    """Update the character that this actor already is, or add one."""
    reading, uuid = sheet.reading, _uuid(sheet.actor)

    def free(character_id: str) -> bool:
        """A namesake is this actor, unless it is known to be another."""
        if character_id in placed:
            return bool(uuid) and placed[character_id] == uuid
        return not (uuid and origins.of(character_id))

    found, name = characters.find_or_name(transaction, sheet, free)
    if (origin := origins.get(uuid)) and origin.character in transaction.characters:
        found = origin.character
    if found is None:
        return characters.create(transaction, sheet, name, npc=reading.npc)
    values = {**reading.traits, **(reading.state if overwrite else {})}
    characters.update(transaction, sheet, found, values)
    return found


def _uuid(actor: Document) -> str:
    return actor.text("_stats.exportSource.uuid") or (actor.id and f"Actor.{actor.id}")
