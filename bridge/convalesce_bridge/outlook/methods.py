"""Forecasts and recaps on the socket."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from attrs import frozen

from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.arguments import find
from convalesce.host.viewer import Viewer
from convalesce_bridge.outlook import forecast, recap
from convalesce_bridge.server.peer import Peer
from convalesce_bridge.server.rpc import method

_PROGRESS_STEP = 0.02
# Threads of their own, so that forecasts can never take those that skips need.
_FORECASTERS = ThreadPoolExecutor(2, "forecast")


@method("forecast", players=True, background=True)
async def play_forecast(peer: Peer, params: dict[str, Json]) -> Json:
    room, loop = peer.room, asyncio.get_running_loop()
    prepared = await room.run(lambda: forecast.prepare(room.campaign, params, peer.viewer), by=peer)
    abandoned = threading.Event()
    told = 0.0

    def progress(done: float) -> None:
        nonlocal told
        time.sleep(0)  # Hands the interpreter to the event loop, if it is waiting.
        if abandoned.is_set():
            raise Refused(Text("The forecast was cancelled."))
        if done >= told + _PROGRESS_STEP:
            told = done
            loop.call_soon_threadsafe(peer.notify, "forecast_progress", {"done": done})

    try:
        return await loop.run_in_executor(_FORECASTERS, prepared.play, peer.say, progress)
    finally:
        abandoned.set()


@frozen
class RecapParams:
    since: str | None = None
    players: bool = False


@method("recap", players=True)
async def write_recap(peer: Peer, params: RecapParams) -> Json:
    viewer = Viewer() if params.players else peer.viewer

    def work() -> Json:
        return {"markdown": recap.recap(peer.room.campaign, viewer, peer.language, params.since)}

    return await peer.room.run(work, by=peer, slow=True)


@frozen
class HistoryParams:
    character: Json


@method("history", players=True)
async def get_history(peer: Peer, params: HistoryParams) -> Json:
    def work() -> Json:
        campaign = peer.room.campaign
        character = find(campaign.draft(), peer.viewer, params.character)
        return recap.history(campaign, character.id, peer.language)

    return await peer.room.run(work, by=peer, slow=True)
