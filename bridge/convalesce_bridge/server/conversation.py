"""One websocket, from its hello to its end."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from convalesce_bridge.server.served import ServedCampaign
from convalesce_bridge.server.sharing import Player, let_messages_in
from convalesce_bridge.server.sockets import LimitedConnection, deliver
from convalesce_bridge.session import limits
from convalesce_bridge.session.messages import Job
from convalesce_bridge.session.session import Session, Task

# How long a job runs before it lets others in. A short command takes about as long.
_SLICE_SECONDS = 0.001

_Perform: TypeAlias = Callable[[Task], Awaitable[list[Job]]]


async def first_message(connection: LimitedConnection) -> str | bytes | None:
    """None if the client leaves, or keeps silent for too long."""
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            return await connection.next_message()
    except TimeoutError:
        await connection.close(1008, "no hello")
    except ConnectionClosed:
        pass
    return None


async def converse(
    connection: LimitedConnection, served: ServedCampaign | None, first: str | bytes
) -> None:
    """With none served, there is no such campaign."""
    session, jobs = Session(served.broadcaster if served else None, connection), _Jobs(connection)
    try:
        hello = session.read(first)
        if served:
            await served.perform_for(served.newcomers, hello)
        else:
            deliver(hello.run(False))
        if served is None or session.caller is None:
            await connection.wait_closed()
        elif session.caller.gm:
            await _serve_gm(connection, session, served, jobs)
        else:
            player = served.players[session.caller.subscriber.token.id]
            await _serve_player(connection, session, served, jobs, player)
    except ConnectionClosed:
        pass
    finally:
        jobs.drop()
        deliver(session.close())


async def _serve_gm(
    connection: LimitedConnection, session: Session, served: ServedCampaign, jobs: _Jobs
) -> None:
    connection.is_trusted = True
    while True:
        message = await connection.next_message()
        for job in await served.perform(session.read(message)):
            if job.in_background:
                jobs.start(job, served.perform)
            else:
                await jobs.finish(job, served.perform)


async def _serve_player(
    connection: LimitedConnection,
    session: Session,
    served: ServedCampaign,
    jobs: _Jobs,
    player: Player,
) -> None:
    perform = functools.partial(served.perform_for, player)

    async def perform_in_background(task: Task) -> list[Job]:
        async with player.looking_ahead:
            return await perform(task)

    while True:
        message = await connection.next_message()
        async with player.sending:
            await served.share.wait_for_turn()
            with served.share.spending():
                task = session.read(message)
        for job in await perform(task):
            if job.in_background:
                jobs.start(job, perform_in_background)
            else:
                async with player.looking_back:
                    await jobs.finish(job, perform)


class _Jobs:
    """A connection's long work, which goes on a slice at a time for as long as it is open."""

    def __init__(self, connection: LimitedConnection) -> None:
        self._connection = connection
        self._in_background: set[asyncio.Task[None]] = set()

    async def finish(self, job: Job, perform: _Perform) -> None:
        next_slice = Task("quick", lambda _: job.run_for(_SLICE_SECONDS))
        while self._connection.state is State.OPEN and await perform(next_slice):
            await let_messages_in()

    def start(self, job: Job, perform: _Perform) -> None:
        self._in_background.add(task := asyncio.create_task(self.finish(job, perform)))
        task.add_done_callback(self._in_background.discard)

    def drop(self) -> None:
        for task in self._in_background:
            task.cancel()
