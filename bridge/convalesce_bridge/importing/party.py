"""Bringing characters in from a spreadsheet, a table or stat blocks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from convalesce import Refused, Text, fold
from convalesce.api.fields import Json
from convalesce.state.records import TABLE
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing import values
from convalesce_bridge.importing.columns import Columns
from convalesce_bridge.importing.drafts import Draft, Fault, Reading
from convalesce_bridge.importing.grid import at_line
from convalesce_bridge.importing.importers import CampaignImporter, label_for, require_room
from convalesce_bridge.importing.kinds import is_json, is_workbook, suffix_of
from convalesce_bridge.importing.review import Correction, Review
from convalesce_bridge.importing.values import Faulty, Values

_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".md", ".markdown"}


class Party:
    """The characters that some files hold, under the rules of a transaction."""

    def __init__(
        self, campaign: Campaign, under: Transaction, files: Sequence[ImportedFile], review: Review
    ) -> None:
        # Every import asks this module whether a file is its own, and few then need the libraries.
        from convalesce_bridge.importing.reading import read_files

        if review.entries:
            under.play("entries", {"changes": review.entries})
        self.columns = Columns(campaign, under)
        self.reading: Reading = read_files(files, self.columns)
        self.drafts: dict[int, Draft] = {}
        self.left_out: set[int] = set()
        for place, draft in enumerate(self.reading.drafts):
            correction = review.corrections.get(str(place), Correction())
            self.drafts[place] = correction.applied_to(draft)
            if correction.left_out:
                self.left_out.add(place)
        self._namesakes: dict[tuple[str, str], Draft] = {}
        for draft in self.wanted:
            self._namesakes.setdefault((draft.file, fold(draft.name)), draft)
        newcomers = {fold(d.name): d.count for d in self.wanted if not _present(campaign, d)}
        require_room(campaign, sum(newcomers.values()))

    @property
    def wanted(self) -> list[Draft]:
        return [draft for place, draft in self.drafts.items() if place not in self.left_out]

    def values_of(self, draft: Draft) -> Values:
        found = values.values_of(draft, self.columns)
        if not fold(draft.name) and not found.is_blank:
            raise Faulty(Fault(draft.line, Text("It has values, and no name.")))
        twin = self._namesakes.get((draft.file, fold(draft.name)), draft)
        if twin is not draft and not found.is_blank:
            problem = Text("{name} is on line {line} too.", name=twin.name[:60], line=twin.line)
            raise Faulty(Fault(draft.line, problem))
        return found

    def bring_in(
        self, transaction: Transaction, draft: Draft, found: Values, *, overwrite: bool
    ) -> list[str]:
        """Return the ids of those whom the draft stands for."""
        try:
            if (id_ := _present(transaction, draft)) is None:
                return values.add(transaction, self.columns, draft, found.facts)
            if overwrite:
                values.correct(transaction, self.columns, id_, found.facts)
        except Refused as refusal:
            problem = Text("{name}: {problem}", name=draft.name[:60], problem=refusal.reason)
            cells = (each for each in draft.cells if self.columns.field_of(each) == refusal.field)
            raise Faulty(
                Fault(draft.line, problem, next(cells, "") if refusal.field else "")
            ) from refusal
        return [id_]


def _present(holder: Campaign | Transaction, draft: Draft) -> str | None:
    """Several of a kind are numbered on from those who are there, so they are always new."""
    return holder.characters.id_named(draft.name) if draft.count == 1 else None


class PartyImporter(CampaignImporter):
    def recognises(self, file: ImportedFile) -> bool:
        return is_workbook(file) or (suffix_of(file) in _SUFFIXES and not is_json(file))

    def import_files(
        self,
        campaign: Campaign,
        files: Sequence[ImportedFile],
        *,
        overwrite: bool,
        review: Review | None = None,
    ) -> Receipt:
        def work(transaction: Transaction) -> dict[str, Json]:
            party = Party(campaign, transaction, files, review or Review())
            ids = list(dict.fromkeys(_bring_in(transaction, party, overwrite=overwrite)))
            transaction.label = label_for(files)
            return {"ids": ids, "names": [transaction.characters[id_].name for id_ in ids]}

        return campaign.transact(work)


def _bring_in(transaction: Transaction, party: Party, *, overwrite: bool) -> Iterator[str]:
    unused: dict[str, dict[str, None]] = {}
    kept: dict[str, list[str]] = {}
    notes, draft = list(party.reading.notes), None
    try:
        read = [(draft := each, party.values_of(each)) for each in party.wanted]
        for draft, found in read:
            if found.is_blank:
                notes.append(blank_note(draft))
                continue
            present = _present(transaction, draft)
            ids = party.bring_in(transaction, draft, found, overwrite=overwrite)
            if present is None or overwrite:
                for note in found.notes:
                    transaction.note(ids[0], note, tag="assumed")
            elif values.differences(transaction, party.columns, present, found.facts):
                kept.setdefault(draft.file, []).append(draft.name)
            unused.setdefault(draft.file, {}).update(dict.fromkeys(h[:60] for h in found.unused))
            yield from ids
    except Faulty as error:
        assert draft is not None
        raise at_line(draft.file, error.fault.line, error.fault.problem) from error
    for note in *_notes(unused, kept), *notes:
        transaction.note(TABLE, note, tag="left_out")


def blank_note(draft: Draft) -> Text:
    return Text("{name} is blank, and is left out.", name=draft.name[:60] or f"#{draft.line}")


def _notes(unused: Mapping[str, Json], kept: Mapping[str, list[str]]) -> Iterator[Text]:
    for file, columns in unused.items():
        if columns:
            yield Text(
                "Left out of {file}, as no rule that is on keeps it: {columns}.",
                "Left out of {file}, as no rule that is on keeps them: {columns}.",
                file=file,
                columns=list(columns),
                count=len(columns),
            )
    for file, names in kept.items():
        yield Text(
            "Already here, and not changed: {names}. Overwrite to take what {file} says.",
            names=names,
            file=file,
        )
