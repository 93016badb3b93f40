"""What an import would bring, as cards, for the GM to correct before anything is added."""

from __future__ import annotations

from collections.abc import Sequence

from convalesce.api.fields import Json
from convalesce.engine.describing import describe_fully
from convalesce.views.cards import DrawnCard
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.drafts import Draft
from convalesce_bridge.importing.party import Party, blank_note
from convalesce_bridge.importing.review import Review
from convalesce_bridge.importing.values import Faulty
from convalesce_bridge.session.caller import SocketCaller

_MOST_CARDS = 60
"""Of a longer list, only those who need the GM's eye are drawn."""


def preview(
    caller: SocketCaller, files: Sequence[ImportedFile], review: Review, *, overwrite: bool
) -> Json:
    base = caller.campaign.sandbox()
    party = Party(caller.campaign, base, files, review)
    notes, drawn, unused, total = list(party.reading.notes), [], dict[str, None](), 0
    # A column that is empty in one row may be the very one to fill in there.
    columns = {h: "" for each in party.drafts.values() if not each.printed for h in each.cells}
    for place, draft in party.drafts.items():
        shown = _as_printed(party, draft, columns) | {
            "place": place,
            "left_out": place in party.left_out,
        }
        try:
            if not shown["left_out"]:
                if (found := party.values_of(draft)).is_blank:
                    notes.append(blank_note(draft))
                    continue
                trial = Transaction(base.installed, base.state)
                ids = party.bring_in(trial, draft, found, overwrite=overwrite)
                shown["present"] = ids[0] in base.characters
                shown["npc"] = trial.characters[ids[0]].npc
                shown["notes"] = list(map(caller.say, found.notes))
                shown["card"] = _card(caller, trial, ids[0]) if place < _MOST_CARDS else None
                unused |= dict.fromkeys(h for h in found.unused if _is_number(draft, h))
                total += len(ids)
        except Faulty as error:
            shown |= {"problem": caller.say(error.fault.problem), "faulty": error.fault.heading}
        if place < _MOST_CARDS or "problem" in shown or str(place) in review.corrections:
            drawn.append(shown)
    return {
        "drafts": drawn,
        "size": len(party.drafts),
        "total": total,
        "unused": list(unused),
        "notes": list(map(caller.say, notes)),
    }


def _as_printed(party: Party, draft: Draft, columns: dict[str, str]) -> dict[str, Json]:
    cells = columns | {heading: cell.text for heading, cell in draft.cells.items()}
    kept = {heading: text for heading, text in cells.items() if party.columns.field_of(heading)}
    return {"name": draft.name, "npc": draft.npc, "count": draft.count, "cells": kept}


def _is_number(draft: Draft, heading: str) -> bool:
    return draft.cells[heading].text.removesuffix("%").strip().isdecimal()


def _card(caller: SocketCaller, trial: Transaction, character_id: str) -> Json:
    found = describe_fully(trial.table, character_id)
    return DrawnCard(found, trial.rules, caller.say).shown_to(caller.viewer)
