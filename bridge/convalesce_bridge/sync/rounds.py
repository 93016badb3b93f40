"""A tabletop's combat rounds, each of which ends one turn."""

from __future__ import annotations

from convalesce.api.fields import Json
from convalesce.host.campaign import Campaign, Outcome
from convalesce.host.engine import Engine

# A longer leap is someone typing a number, not rounds being played.
_MOST_AT_ONCE = 100


class Rounds:
    """Remembers how far each combat got, so that stepping back and on again replays nothing."""

    def __init__(self, campaign: Campaign, tabletop: str) -> None:
        self._campaign = campaign
        self._topic = f"{tabletop} rounds"

    def reach(self, combat: str, number: int) -> Outcome | None:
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

        def work(engine: Engine) -> dict[str, Json]:
            for played in range(reached + 1, number + 1):
                engine.play("turn", {})
                if engine.draft.waiting:
                    return {"round": played}
            return {"round": number}

        def remember(outcome: Outcome) -> None:
            notes.put(self._topic, combat, outcome.result["round"])

        return self._campaign.transact(work, alongside=remember)

    def known(self) -> list[str]:
        """The combats heard of and not forgotten."""
        return list(self._campaign.notes.all(self._topic))

    def forget(self, combat: str) -> None:
        """The combat is over; if its name is used again, it starts afresh."""
        self._campaign.notes.put(self._topic, combat, None)
