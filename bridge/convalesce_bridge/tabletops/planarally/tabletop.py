"""PlanarAlly as a `Tabletop`. This file imports without the optional libraries."""

from __future__ import annotations

import asyncio
import contextlib
import importlib
from collections.abc import AsyncIterator

from convalesce import Refused, Text
from convalesce_bridge.tabletop import Reports, Wire
from convalesce_bridge.tabletops.planarally.game import Game


class PlanarAlly:
    name = "planarally"

    @contextlib.asynccontextmanager
    async def open(self, address: str, reports: Reports) -> AsyncIterator[Wire]:
        await asyncio.to_thread(load_libraries)  # On the loop, it would stall every campaign.
        from convalesce_bridge.tabletops.planarally.bot import joined

        async with joined(Game.from_address(address), reports) as bot:
            yield bot


def load_libraries() -> None:
    try:
        for name in "aiohttp", "socketio":
            importlib.import_module(name)
    except ImportError as error:
        told = Text(
            "PlanarAlly needs python-socketio. Install Convalesce again with its extra: "
            'in its folder, run pip install ".[planarally]"'
        )
        raise Refused(told) from error
