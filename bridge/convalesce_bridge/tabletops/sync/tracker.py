"""A tabletop's order of play, which the campaign's follows.

Any plugin may keep that order, with the commands `initiative` and `next --to`.
"""

from __future__ import annotations

from collections.abc import Iterator

from attrs import Factory, asdict, frozen

from convalesce.api import known_names, limits
from convalesce.api.fields import Json
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.tabletops.sync.links import Links
from convalesce_bridge.tabletops.sync.mirror import Command
from convalesce_bridge.tabletops.sync.rounds import round_of

_TOPIC = "trackers"


@frozen
class Order:
    """By the key of each token or actor: its initiative, if it has one yet; and whose go it is."""

    numbers: dict[str, int | None] = Factory(dict)
    acting: str | None = None


@frozen
class _Heard:
    """An order by characters, and our round at the time."""

    numbers: dict[str, int] = Factory(dict)
    acting: str | None = None
    round: int = 0


class Tracker:
    """Plays only what changed there, so that an undo or a correction here is left alone."""

    def __init__(self, campaign: Campaign, tabletop: str) -> None:
        self._campaign, self._tabletop = campaign, tabletop

    def follow(self, order: Order) -> Receipt | None:
        campaign = self._campaign
        saved = campaign.notes.get(_TOPIC, self._tabletop)
        if not (campaign.world.combat and self._is_kept()):
            if saved:
                campaign.notes.put(_TOPIC, self._tabletop, None)
            return None
        before, now = _Heard(**saved or {}), self._hear(order)
        if now == before:
            return None

        def work(transaction: Transaction) -> dict[str, Json]:
            for command in self._commands(before, now, anyone_acts=order.acting is not None):
                command.play(transaction)
            return {}

        return campaign.transact(
            work, also_save=lambda _: campaign.notes.put(_TOPIC, self._tabletop, asdict(now))
        )

    def _is_kept(self) -> bool:
        """Another plugin's commands of these names may mean something else."""
        return all(
            wanted <= self._fields_of(command)
            for command, wanted in [
                (known_names.INITIATIVE, {"characters", "amount"}),
                (known_names.NEXT, {"to", "nobody"}),
            ]
        )

    def _hear(self, order: Order) -> _Heard:
        links = Links(self._campaign, self._tabletop).all()
        ids = {link.key: link.character for link in links if self._takes_part(link.character)}
        numbers = {
            ids[key]: max(0, min(number, limits.NUMBER))
            for key, number in order.numbers.items()
            if key in ids and number is not None
        }
        return _Heard(numbers, ids.get(order.acting or ""), round_of(self._campaign) or 0)

    def _commands(self, before: _Heard, now: _Heard, *, anyone_acts: bool) -> Iterator[Command]:
        changed = [
            id_
            for id_ in {**before.numbers, **now.numbers}
            if before.numbers.get(id_) != now.numbers.get(id_) and self._takes_part(id_)
        ]
        for id_ in changed:
            yield Command(
                known_names.INITIATIVE,
                {"characters": [{"id": id_}], "amount": now.numbers.get(id_)},
            )
        # A new number or a new round gives the go to the highest here, who may not have it there.
        if anyone_acts and (changed or now.acting != before.acting or now.round > before.round):
            args: dict[str, Json] = {"to": {"id": now.acting}} if now.acting else {"nobody": True}
            # Within a round, whoever had the go there has had it. A new round has just given ours.
            has_passed = before.acting and now.acting != before.acting and now.round == before.round
            if has_passed and now.acting and "finished" in self._fields_of(known_names.NEXT):
                args["finished"] = True
            yield Command(known_names.NEXT, args)

    def _fields_of(self, command: str) -> set[str]:
        rules = self._campaign.rules
        return (
            {f.name for _, f in rules.all_fields(command)} if command in rules.commands else set()
        )

    def _takes_part(self, character_id: str) -> bool:
        characters = self._campaign.characters
        return character_id in characters and characters[character_id].active
