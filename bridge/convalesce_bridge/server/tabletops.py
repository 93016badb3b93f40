"""Running the tabletops that plugins register."""

import asyncio

from convalesce_bridge.server.room import Room


async def keep_tabletops_in_sync(room: Room) -> None:
    """Run until cancelled."""
    tabletops = room.campaign.installed.collect("tabletops")
    await asyncio.gather(*(tabletop.serve(room) for tabletop in tabletops))
