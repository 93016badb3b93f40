"""A tabletop's combat rounds, each of which ends one turn."""

from __future__ import annotations

from convalesce.campaign import Campaign, Json, Receipt, Transaction

# A longer leap is someone typing a number, not rounds being played.
_MOST_AT_ONCE = 100


class Rounds:
    """Remembers how far each combat got, so that stepping back and on again replays nothing."""

    def __init__(self, campaign: Campaign, tabletop: str) -> None:
        self._campaign = campaign
        self._topic = f"{tabletop} rounds"

    def reach(self, combat: str, number: int) -> Receipt | None:
        """End a turn for each new round. The first number heard of a combat is its start.

        If the clock refuses, this raises; while it waits for a roll, it stops short. Either way
        the turns left are played by the next call.
        """
        notes = self._campaign.notes
        reached: int | None = notes.get(self._topic, combat)
        if reached is None or number - reached > _MOST_AT_ONCE:
            notes.put(self._topic, combat, number)
            return None
        if number <= reached:
            return None

        def work(transaction: Transaction) -> dict[str, Json]:
            for played in range(reached + 1, number + 1):
                transaction.play("turn", {})
                if transaction.world.holds_the_clock:
                    return {"round": played}
            return {"round": number}

        def remember(receipt: Receipt) -> None:
            notes.put(self._topic, combat, receipt.result["round"])

        return self._campaign.transact(work, also_save=remember)

    def known(self) -> list[str]:
        """The combats heard of and not forgotten."""
        return list(self._campaign.notes.all(self._topic))

    def forget(self, combat: str) -> None:
        """The combat is over; if its name is used again, it starts afresh."""
        self._campaign.notes.put(self._topic, combat, None)
