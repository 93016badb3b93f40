"""The actors of one Foundry world: linking them, and keeping each equal to its character."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import Factory, evolve, field, frozen, validators

from convalesce import Refused, Text
from convalesce.campaign import Campaign, Json, Receipt, Transaction, Translator
from convalesce.sheets import Document
from convalesce_bridge.tabletops.foundry import characters, wording
from convalesce_bridge.tabletops.foundry.adapters import Adapters, Sheet
from convalesce_bridge.tabletops.foundry.mirror import SheetMirror, Undecided
from convalesce_bridge.tabletops.foundry.panel import panel
from convalesce_bridge.tabletops.sync import Link, Sync


@frozen
class Snapshot:
    """An actor as the module sees it. `data` has the shape of an exported file."""

    uuid: str
    data: dict[str, Json]
    token: bool = False
    """Whether it belongs to one unlinked token."""
    player_owned: bool = False


@frozen
class Report:
    actor: Snapshot
    latest: bool = True
    """Whether the actor is still so. Otherwise nothing is written to it yet."""
    signals: list[str] = Factory(list)
    answer: str | None = None
    amount: int | None = field(default=None, validator=validators.optional(validators.ge(0)))
    """The GM's reply to a question: an `answer` among its choices, or else an `amount`."""
    keep: dict[str, Literal["ours", "theirs"]] = Factory(dict)
    """The GM's choice for each conflict."""


class Actors:
    def __init__(self, campaign: Campaign, world: str, say: Translator) -> None:
        self._campaign, self._say = campaign, say
        self._sync = Sync(campaign, f"foundry {world}")
        self._links = self._sync.links

    def characters(self) -> dict[str, str]:
        """The id of each linked actor's character, by uuid."""
        return {link.key: link.character for link in self._links.all()}

    def character(self, uuid: str) -> str:
        if (description := self._sync.description(uuid)) is None:
            raise Refused(Text("This actor is not linked to a character."))
        return description.record.id

    def link(self, snapshots: Sequence[Snapshot]) -> None:
        """Give each actor its namesake or a new character: all of them, or none."""
        campaign, made = self._campaign, dict[str, Link]()
        wanted = {each.uuid: each for each in snapshots if not self._sync.description(each.uuid)}

        def work(transaction: Transaction) -> dict[str, Json]:
            made.clear()
            for snapshot in wanted.values():
                link = self._enrol(transaction, snapshot, made)
                made[link.character] = link
            names = [transaction.characters[character_id].name for character_id in made]
            transaction.label = f"add {', '.join(names[:4])}"
            return {}

        def remember(_: Receipt) -> None:
            for link in made.values():
                for stale in self._links.of(link.character):
                    self._links.drop(stale.key)
                self._links.put(link)
                characters.origins(campaign).put(Link(link.key, link.character))

        campaign.transact(work, also_save=remember)

    def unlink(self, uuid: str) -> None:
        self._links.drop(uuid)

    def shelve(self, uuid: str) -> None:
        """The actor was deleted. The link stays, since Foundry can undo that."""
        link = self._links.get(uuid)
        if link and not link.extra.get("gone") and self._sync.description(uuid):
            whom = {"characters": [{"id": link.character}]}
            gone = evolve(link, extra={**link.extra, "gone": True})
            self._campaign.run("shelve", whom, also_save=lambda _: self._links.put(gone))

    def report(self, report: Report) -> Json:
        """Take in an actor's edits, and answer with what the module must ask, tell and write."""
        campaign, sync, say, uuid = self._campaign, self._sync, self._say, report.actor.uuid
        if sync.description(uuid) is None:
            return {"linked": False}
        sheet = self._read(report.actor)
        self._follow_identity(report.actor, sheet)
        self._fill_in(uuid, sheet)
        theirs = {**sheet.reading.traits, **sheet.reading.state}
        mirror = SheetMirror(
            campaign, sheet, theirs, report.signals, report.answer or report.amount
        )
        try:
            refusals = [*sync.receive(uuid, theirs, mirror).refusals]
        except Undecided as undecided:
            return {"linked": True, "ask": wording.question(undecided.ask, say)}
        for side in set(report.keep.values()):
            names = [name for name, kept in report.keep.items() if kept == side]
            refusals += sync.resolve(uuid, side, mirror, names).refusals
        description = sync.description(uuid)
        assert description is not None
        # With no name to compare, this only forgets a write that the module did not make.
        writable = evolve(mirror, names=sheet.reading.state if report.latest else ())
        changes = sync.outgoing(uuid, writable)
        refused = [
            Text(
                "An edit of {name} was not taken. {reason}",
                name=description.record.name,
                reason=why,
            )
            for why in refusals
        ]
        return {
            "linked": True,
            "notices": [say(text) for text in (*mirror.notices, *refused)],
            "conflicts": [
                wording.conflict(campaign.rules, conflict, say)
                for conflict in sync.conflicts(uuid, mirror)
            ],
            "writes": mirror.writes(description, changes, say) if report.latest else [],
            "panel": panel(campaign, description, sheet, say),
        }

    def _read(self, snapshot: Snapshot) -> Sheet:
        return Adapters(self._campaign).read(Document(snapshot.data, live=True))

    def _enrol(
        self, transaction: Transaction, snapshot: Snapshot, made: Mapping[str, Link]
    ) -> Link:
        sheet = self._read(snapshot)

        def free(character_id: str) -> bool:
            in_use = any(not link.extra.get("gone") for link in self._links.of(character_id))
            return not (snapshot.token or in_use or character_id in made)

        found, name = characters.find_or_name(transaction, sheet, free)
        origin = characters.origins(self._campaign).get(snapshot.uuid)
        if (
            origin
            and origin.character in transaction.characters
            and not self._links.of(origin.character)
        ):
            found = found if origin.character in made else origin.character
        extra = _identity(snapshot, sheet)
        if found is None:
            found = characters.create(transaction, sheet, name, npc=extra["npc"])
            # Not what a plugin that is off would keep: its default must never go out as news.
            kept = sheet.facts(transaction.describe(found))
            read = {**sheet.reading.traits, **sheet.reading.state}
            agreed = {name: value for name, value in read.items() if name in kept}
            return Link(snapshot.uuid, found, agreed, extra=extra)
        transaction.play("unshelve", {"characters": [{"id": found}]})
        # Nothing is agreed yet, so the GM will be asked about every difference.
        return Link(snapshot.uuid, found, extra=extra)

    def _fill_in(self, uuid: str, sheet: Sheet) -> None:
        campaign, description = self._campaign, self._sync.description(uuid)
        if description is None or not characters.lacking(campaign.rules, sheet, description):
            return

        def work(transaction: Transaction) -> dict[str, Json]:
            characters.fill_in(transaction, sheet, description.record.id)
            return {}

        # What the rules will not take for this character must not hold up the rest of its sheet.
        with contextlib.suppress(Refused):
            campaign.transact(work)

    def _follow_identity(self, snapshot: Snapshot, sheet: Sheet) -> None:
        """Follow an actor that came back, was renamed, changed hands or is mapped anew."""
        link, now = self._links.get(snapshot.uuid), _identity(snapshot, sheet)
        if link is None or link.extra == now:
            return
        old, whom = link.extra, {"id": link.character}
        # Under other paths, a different number is no blow.
        followed = evolve(
            link, extra=now, agreed=link.agreed if old["paths"] == now["paths"] else {}
        )

        def work(transaction: Transaction) -> dict[str, Json]:
            if old.get("gone"):
                transaction.play("unshelve", {"characters": [whom]})
            if old["npc"] != now["npc"]:
                transaction.play("set", {"characters": [whom], "npc": now["npc"]})
            if old["name"] != now["name"]:
                _, name = characters.find_or_name(transaction, sheet, link.character.__eq__)
                transaction.play("rename", {"character": whom, "name": name})
            return {}

        self._campaign.transact(work, also_save=lambda _: self._links.put(followed))


def _identity(snapshot: Snapshot, sheet: Sheet) -> dict[str, Json]:
    return {
        "name": sheet.actor.name,
        "npc": sheet.reading.npc or not snapshot.player_owned,
        "paths": dict(sheet.adapter.paths),
    }
