"""What a chat that every player reads is told of a change."""

from __future__ import annotations

from convalesce.api.text import Text
from convalesce.host.journal import Change
from convalesce.host.viewer import GM, Viewer
from convalesce.host.views import Scene
from convalesce_bridge.sync.connection import NpcSharing

MOST_LINES = 12

_ONLOOKER = Viewer()


def narrate(change: Change, scene: Scene, npcs: NpcSharing, npc_ids: set[str]) -> list[str]:
    """The public log and the rolls now due, in the campaign's language. Of much, the end."""
    say = scene.translator(None)
    shared = npc_ids if npcs == "all" else set()
    entries = [e for e in change.entries if e.character in shared or scene.may_read(_ONLOOKER, e)]
    lines = [
        say(Text("{name}: {text}", name=told["name"], text=told["text"]))
        if told["name"]
        else told["text"]
        for told in scene.log(change.step.revision, entries[-MOST_LINES:], GM)
    ]
    if (left_out := len(entries) - MOST_LINES) > 0:
        earlier = Text(
            "({count} earlier line is in the log.)",
            "({count} earlier lines are in the log.)",
            count=left_out,
        )
        lines.insert(0, say(earlier))
    for question in (q for q in change.after.questions if q not in change.before.questions):
        record = scene.portrait(question.character).record
        if record.id in shared or not record.npc:
            asked = Text("{name} has {dice} to roll.", name=record.name, dice=str(question.dice))
            lines.append(say(asked))
    return lines
