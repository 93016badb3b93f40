"""Trying a mapping on a sample actor, before it is kept."""

from __future__ import annotations

from collections.abc import Mapping

from convalesce.api.fields import Json
from convalesce.host.campaign import Campaign
from convalesce.host.engine import Engine
from convalesce.host.translation import Translator
from convalesce.sheets import Document
from convalesce_bridge.foundry import characters, wording
from convalesce_bridge.foundry.adapters import Adapters


def preview(campaign: Campaign, actor: Document, paths: Mapping[str, str], say: Translator) -> Json:
    """The character that this actor would make, on a draft that is thrown away."""
    sheet, engine = Adapters(campaign).read(actor, paths), Engine(campaign.draft())
    _, name = characters.find_or_name(engine.draft, sheet, lambda _: False)
    facts = characters.draft_facts(engine.draft, characters.create(engine, sheet, name, npc=False))
    reading = sheet.reading
    names = dict.fromkeys([*reading.state, *reading.traits, *reading.add])
    shown = {fact: facts[fact] for fact in names if fact in facts}
    return {
        "facts": shown,
        "rows": [
            (say(wording.label(campaign.installed, "set", fact)), say(wording.spell(value)))
            for fact, value in shown.items()
        ],
        "notes": [say(entry.text) for entry in engine.draft.log.entries if entry.tag == "assumed"],
    }
