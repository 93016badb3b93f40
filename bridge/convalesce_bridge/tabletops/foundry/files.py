"""Importing Foundry's exported actors and compendiums, and what adapters can make actors of."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence

from convalesce import Refused, Text, fold
from convalesce.api import limits
from convalesce.api.fields import Json
from convalesce.sheets import Document
from convalesce.state.records import TABLE
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import CampaignImporter, label_for, require_room
from convalesce_bridge.importing.kinds import is_json, suffix_of
from convalesce_bridge.tabletops.foundry import characters
from convalesce_bridge.tabletops.foundry.adapters import Adapters, Blank, Sheet
from convalesce_bridge.tabletops.foundry.compendiums import documents_in
from convalesce_bridge.tabletops.foundry.origins import Origins
from convalesce_bridge.tabletops.foundry.reimport import take_changes


class ActorImporter(CampaignImporter):
    def recognises(self, file: ImportedFile) -> bool:
        """Any JSON that nothing else takes, so that a refusal can say what is wrong with it."""
        if suffix_of(file) != ".db":
            _ = file.json
        return True

    def import_files(
        self, campaign: Campaign, files: Sequence[ImportedFile], *, overwrite: bool
    ) -> Receipt:
        adapters, sheets, refusals = Adapters(campaign), list[Sheet](), list[Refused]()
        for file in _distinct(files):
            if _is_compendium(file):  # Its user cannot take a faulty actor out, or mend one.
                actors, forgiven = _actors_of_compendium(file), Refused
            else:
                actors, forgiven = list(actors_in(file.name, file.json, adapters)), Blank
            _require_room(len(actors))
            for actor in actors:
                try:
                    sheets.append(adapters.read(actor))
                except forgiven as refusal:
                    refusals.append(refusal)
        if not sheets:
            raise refusals[0]
        notes = [Text("Left out. {reason}", reason=refusal.reason) for refusal in refusals]
        _require_room(len(sheets))
        return _import_sheets(campaign, sheets, notes, label_for(files), overwrite=overwrite)


def actors_in(file: str, document: Json, adapters: Adapters) -> Iterator[Document]:
    """The actor that a file holds, or each of a list."""
    for data in document if isinstance(document, list) and document else [document]:
        given = Document(data if isinstance(data, dict) else {})
        is_foreign = not isinstance(given.get("system"), dict)
        actor = adapters.as_actor(given, file) if is_foreign else given
        if actor is None:
            raise Refused(
                Text(
                    "{file} is neither a Foundry actor nor a Convalesce export, and no sheet "
                    "adapter knows it. Type the characters into a spreadsheet, and save it as CSV.",
                    file=file,
                )
            )
        if not fold(actor.name):
            raise Refused(Text("The actor in {file} has no name.", file=file))
        yield actor
        if is_foreign:
            yield from adapters.others_in(given, file)


def _is_compendium(file: ImportedFile) -> bool:
    return suffix_of(file) == ".db" and not is_json(file)


def _distinct(files: Sequence[ImportedFile]) -> Iterable[ImportedFile]:
    """A file that is given twice, or beside its copy, counts once."""
    return {f.text if _is_compendium(f) else json.dumps(f.json): f for f in files}.values()


def _require_room(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refused(Text("An import takes at most {limit} actors.", limit=limits.CHARACTERS))


def _actors_of_compendium(file: ImportedFile) -> list[Document]:
    actors = [each for each in documents_in(file) if fold(each.name) and "items" in each.data]
    if not actors:
        raise Refused(Text("{file} holds no actor. Choose a compendium of actors.", file=file.name))
    return actors


def _import_sheets(
    campaign: Campaign,
    sheets: Sequence[Sheet],
    notes: Sequence[Text],
    label: Text,
    *,
    overwrite: bool,
) -> Receipt:
    """All of them as one undo step, or none."""

    def work(transaction: Transaction) -> dict[str, Json]:
        origins, placed = Origins(campaign, transaction), dict[str, str]()
        strangers = {
            _uuid(sheet.actor) or place
            for place, sheet in enumerate(sheets)
            if not origins.character_of(_uuid(sheet.actor))
            and not campaign.characters.id_named(sheet.actor.name)
        }
        require_room(campaign, len(strangers))
        for sheet in sheets:
            character_id = _place(transaction, sheet, origins, placed, overwrite=overwrite)
            placed[character_id] = _uuid(sheet.actor)
            origins.remember(character_id, placed[character_id], sheet)
        for note in notes:
            transaction.note(TABLE, note, tag="left_out")
        transaction.label = label
        return {"ids": list(placed), "names": [transaction.characters[id_].name for id_ in placed]}

    return campaign.transact(work)


def _place(
    transaction: Transaction,
    sheet: Sheet,
    origins: Origins,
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
        return not (uuid and origins.actor_of(character_id))

    namesake, name = characters.find_or_name(transaction, sheet, free)
    if (found := origins.character_of(uuid) or namesake) is None:
        return characters.create(transaction, sheet, name, npc=reading.npc)
    characters.fill_in(transaction, sheet, found)
    if overwrite:
        characters.update(transaction, sheet, found, sheet.values)
    else:
        take_changes(transaction, sheet, found, origins.traits_of(found))
    return found


def _uuid(actor: Document) -> str:
    return actor.text("_stats.exportSource.uuid") or (actor.id and f"Actor.{actor.id}")
