"""One websocket, from its hello to its end."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Awaitable, Callable

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from convalesce_bridge.server.room import Room
from convalesce_bridge.server.sharing import Player, let_messages_in
from convalesce_bridge.server.sockets import deliver, spawn
from convalesce_bridge.session import limits
from convalesce_bridge.session.messages import Job
from convalesce_bridge.session.session import Session, Task

# How long a job runs before it lets others in. A short command takes about as long.
_SLICE_SECONDS = 0.001


async def converse(connection: ServerConnection, room: Room | None) -> None:
    """With no room, there is no such campaign."""
    session = Session(room.hub if room else None, connection)
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            hello = session.read(await connection.recv())
        if room:
            await room.perform_for(room.newcomers, hello)
        else:
            deliver(hello.run(False))
        if room is None or session.guest is None:
            await connection.wait_closed()
        elif session.guest.gm:
            await _serve_gm(connection, session, room)
        else:
            player = room.players[session.guest.member.token.id]
            await _serve_player(connection, session, room, player)
    except TimeoutError:
        await connection.close(1008, "no hello")
    except ConnectionClosed:
        pass
    finally:
        deliver(session.close())


async def _serve_gm(connection: ServerConnection, session: Session, room: Room) -> None:
    connection.protocol.max_message_size = limits.GM_MESSAGE_BYTES
    async for message in connection:
        for job in await room.perform(session.read(message)):
            if job.in_background:
                spawn(_finish(job, connection, room.perform))
            else:
                await _finish(job, connection, room.perform)


async def _serve_player(
    connection: ServerConnection, session: Session, room: Room, player: Player
) -> None:
    perform = functools.partial(room.perform_for, player)
    async for message in connection:
        async with player.sending:
            await room.share.wait_for_turn()
            with room.share.spending():
                task = session.read(message)
        for job in await perform(task):
            if job.in_background:
                spawn(_finish(job, connection, perform))
            else:
                async with player.looking_back:
                    await _finish(job, connection, perform)


async def _finish(
    job: Job, connection: ServerConnection, perform: Callable[[Task], Awaitable[list[Job]]]
) -> None:
    """Run a job, a slice at a time, for as long as its client is there."""
    next_slice = Task("quick", lambda _: job.run_for(_SLICE_SECONDS))
    while connection.state is State.OPEN and await perform(next_slice):
        await let_messages_in()
