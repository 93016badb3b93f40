"""What a chat that every player reads is told of a change."""

from __future__ import annotations

from convalesce import Text
from convalesce.campaign import Revision, View, Viewer, entry_text
from convalesce_bridge.tabletops.sync.connection import NpcSharing

MOST_LINES = 12

_ONLOOKER = Viewer()


def narrate(revision: Revision, view: View, npcs: NpcSharing, npc_ids: set[str]) -> list[str]:
    """The public log and the rolls now due, in the campaign's language. Of much, the end."""
    say = view.translator(None)
    shared = npc_ids if npcs == "all" else set()
    characters = revision.after.characters
    entries = [
        e for e in revision.entries if e.character in shared or _ONLOOKER.reads(e, characters)
    ]
    lines = [
        say(Text("{name}: {text}", name=entry.name, text=words)) if entry.name else words
        for entry in entries[-MOST_LINES:]
        if (words := entry_text(entry, say))
    ]
    if (left_out := len(entries) - MOST_LINES) > 0:
        earlier = Text(
            "({count} earlier line is in the log.)",
            "({count} earlier lines are in the log.)",
            count=left_out,
        )
        lines.insert(0, say(earlier))
    for question in (
        q for q in revision.after.world.questions if q not in revision.before.world.questions
    ):
        record = revision.after.characters.get(question.character or "")
        if record and (record.id in shared or not record.npc):
            asked = Text("{name} has {dice} to roll.", name=record.name, dice=str(question.dice))
            if question.pick:
                asked = Text("{name} has a choice to make.", name=record.name)
            lines.append(say(asked))
    return lines
