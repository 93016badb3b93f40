"""What a chat that every player reads is told of a change."""

from __future__ import annotations

from collections.abc import Iterator

from convalesce import HOUR, Text
from convalesce.state.records import Record
from convalesce.views.entries import entry_text
from convalesce.views.viewer import SPECTATOR, Viewer
from convalesce_bridge.campaign.store.journal import Revision
from convalesce_bridge.session.view import View
from convalesce_bridge.tabletops.sync.connection import NpcSharing

MOST_LINES = 12


def narrate(revision: Revision, view: View, npcs: NpcSharing, npc_ids: set[str]) -> list[str]:
    """The public log and the rolls now due, in the campaign's language. Of much, the end."""
    say = view.translator(None)
    shared = npc_ids if npcs == "all" else set()
    if revision.step.kind in ("undo", "redo"):
        lines = list(_reversal(revision, view, shared))
    else:
        lines = list(_events(revision, view, shared))
    if (left_out := len(lines) - MOST_LINES) > 0:
        earlier = Text(
            "({count} earlier line is in the log.)",
            "({count} earlier lines are in the log.)",
            count=left_out,
        )
        lines = [earlier, *lines[-MOST_LINES:]]
    return [say(line) for line in (*lines, *_questions(revision, view, shared))]


def _is_public(record: Record, shared: set[str]) -> bool:
    return record.id in shared or not record.npc


def _reversal(revision: Revision, view: View, shared: set[str]) -> Iterator[Text]:
    """The command itself may be a secret, so only what players see of its reach is told."""
    undoes, now = revision.step.kind == "undo", revision.after.world.time
    records = filter(None, (new or old for old, new in revision.images.values()))
    players = Viewer(characters=frozenset(revision.images))
    seen = view.changed(revision, players) or {"characters": [], "removed": []}
    told = shared | {card["id"] for card in seen["characters"]} | set(seen["removed"])
    if now != revision.before.world.time:
        when = Text.moment(now, exact=True)
        yield (
            Text("Undone: it is {when}.", when=when)
            if undoes
            else Text("Redone: it is {when}.", when=when)
        )
    elif names := [record.name for record in records if record.id in told]:
        yield (
            Text("Undone: the last change to {names}.", names=names)
            if undoes
            else Text("Redone: the last change to {names}.", names=names)
        )


def _events(revision: Revision, view: View, shared: set[str]) -> Iterator[Text]:
    """A skip of a day or more is summed up for each character, in place of their lines."""
    say = view.translator(None)
    accounts = view.reply(revision, Viewer(), None).get("summary", [])
    summed_up = {account["character"] for account in accounts}
    for account in accounts:
        yield _line(account["name"], " · ".join(account["lines"]).replace(". · ", ". "))
    for entry in (each for each in revision.entries if each.character not in summed_up):
        is_shared = entry.character in shared and not entry.secret
        if read := entry if is_shared else view.reader.as_read_by(SPECTATOR, entry):
            yield _line(entry.name, entry_text(read, say, view.registry))
    if (now := revision.after.world.time) - revision.before.world.time >= HOUR:
        yield Text("It is {when}.", when=Text.moment(now))


def _line(name: str | None, words: str) -> Text:
    return Text("{name}: {text}", name=name, text=words) if name else Text("{text}", text=words)


def _questions(revision: Revision, view: View, shared: set[str]) -> Iterator[Text]:
    for question in revision.after.world.questions:
        record = revision.after.characters.get(question.character or "")
        if question in revision.before.world.questions or not (
            record and _is_public(record, shared)
        ):
            continue
        if question.pick:
            yield Text("{name} has a choice to make.", name=record.name)
        elif question.audience != "all":
            yield Text("{name} has {dice} to roll.", name=record.name, dice=str(question.dice))
        else:
            why = view.translator(None).by(question.plugin)(question.why)
            yield Text(
                "{name} has {dice} to roll: {why}.",
                name=record.name,
                dice=str(question.dice),
                why=why,
            )
