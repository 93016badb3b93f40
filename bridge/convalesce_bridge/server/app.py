"""Serving the campaigns that were named, from start to end."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import AsyncIterator, Container, Sequence

from convalesce import fold
from convalesce.campaign import Campaign
from convalesce_bridge.server.gate import Gate
from convalesce_bridge.server.house import House, Served


@contextlib.asynccontextmanager
async def serving(campaigns: Sequence[Campaign], gate: Gate) -> AsyncIterator[list[Served]]:
    """Serve until the block ends."""
    house = House(gate, campaigns[0].translator())
    rooms = [house.add_room(_name_for(campaign, house.rooms), campaign) for campaign in campaigns]
    try:
        await house.listen(gate.bind)
        yield [await house.start_room(room) for room in rooms]
    finally:
        await house.close()


def _name_for(campaign: Campaign, taken: Container[str]) -> str:
    path = campaign.database.path
    stem = re.sub(r"[^a-z0-9]+", "-", fold(path.stem) if path else "").strip("-") or "campaign"
    names = (f"{stem}-{n}" if n > 1 else stem for n in itertools.count(1))
    return next(name for name in names if name not in taken)
