"""One websocket, from its hello to its end."""

from __future__ import annotations

import asyncio
import contextlib
import threading
import time

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from convalesce_bridge.server.room import Room
from convalesce_bridge.server.sockets import deliver
from convalesce_bridge.server.threads import in_thread
from convalesce_bridge.session import limits
from convalesce_bridge.session.messages import Job
from convalesce_bridge.session.session import Session


async def converse(
    connection: ServerConnection, room: Room | None, workers: asyncio.Semaphore
) -> None:
    """With no room, there is no such campaign. `workers` bounds the jobs of the whole server."""
    session, jobs = Session(room.hub if room else None, connection), set[asyncio.Task[None]]()
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            hello = session.read(await connection.recv())
        if room:
            await room.perform(hello)
        else:
            deliver(hello.run(False))
        if room is None or session.guest is None:
            await connection.wait_closed()
            return
        if session.guest.gm:
            connection.protocol.max_message_size = limits.GM_MESSAGE_BYTES
        async for message in connection:
            for job in await room.perform(session.read(message)):
                jobs.add(task := asyncio.create_task(_work(job, workers)))
                task.add_done_callback(jobs.discard)
    except TimeoutError:
        await connection.close(1008, "no hello")
    except ConnectionClosed:
        pass
    finally:
        for task in jobs:
            task.cancel()
        deliver(session.close())


async def _work(job: Job, workers: asyncio.Semaphore) -> None:
    loop, dropped = asyncio.get_running_loop(), threading.Event()

    def run() -> None:
        for message in job.steps:
            if dropped.is_set():
                return
            if message:
                with contextlib.suppress(RuntimeError):  # The loop has just ended.
                    loop.call_soon_threadsafe(deliver, [message])
            time.sleep(0)  # Hands the interpreter to the event loop, if it is waiting.

    async with workers:
        running = asyncio.ensure_future(in_thread(run, lambda: True))
        try:
            await asyncio.shield(running)
        finally:
            dropped.set()
