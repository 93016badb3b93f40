"""A session's messages, in and out, on websockets. Each client is its connection."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from typing import cast

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosedError
from websockets.frames import CloseCode

from convalesce_bridge.session import limits
from convalesce_bridge.session.messages import Changed, Close, Job, Outgoing, Send

_closings: set[asyncio.Task[None]] = set()


class LimitedConnection(ServerConnection):
    """It takes only small messages, until its client is known to be a GM."""

    is_trusted = False
    _unread_bytes = 0

    def data_received(self, data: bytes) -> None:
        # A large message must not even be kept until it is whole.
        self._unread_bytes += len(data)
        if self.is_trusted or self._unread_bytes <= limits.PLAYER_BACKLOG_BYTES:
            super().data_received(data)
        else:
            self.transport.abort()

    async def next_message(self) -> str | bytes:
        message = await self.recv()
        self._unread_bytes = 0
        if len(message) > limits.PLAYER_MESSAGE_BYTES and not self.is_trusted:
            await self.close(CloseCode.MESSAGE_TOO_BIG, "message too big")
            raise ConnectionClosedError(None, None)
        return message


def deliver(outgoing: Iterable[Outgoing]) -> list[Job | Changed]:
    """Send and close without waiting, and return the rest."""
    rest = []
    for item in outgoing:
        if isinstance(item, Send):
            _send(cast(list[ServerConnection], item.clients), item.text)
        elif isinstance(item, Close):
            closing = asyncio.create_task(
                cast(ServerConnection, item.client).close(item.code, item.reason)
            )
            _closings.add(closing)
            closing.add_done_callback(_closings.discard)
        else:
            rest.append(item)
    return rest


def _send(connections: Iterable[ServerConnection], text: str) -> None:
    """A client that has stopped reading is dropped, and can reconnect."""
    reading = []
    for connection in connections:
        if connection.transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            connection.transport.abort()
        elif not connection.transport.is_closing():
            reading.append(connection)
    broadcast(reading, text)
