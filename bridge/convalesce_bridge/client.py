"""A small client for `convalesce serve`."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import ssl
import uuid
from collections.abc import AsyncIterator, Mapping
from typing import Any, TypedDict

import websockets
from websockets.asyncio.client import ClientConnection

__all__ = ["Card", "Changed", "Client", "Reply", "ServerError", "Snapshot", "connect"]


class Card(TypedDict):
    """A character. The protocol page lists further keys, here and below."""

    id: str
    name: str
    facts: dict[str, Any]


class Snapshot(TypedDict):
    """The reply to `hello`."""

    revision: int
    time: int
    characters: list[Card]
    questions: list[dict[str, Any]]


class Changed(Snapshot):
    """One revision, with only the characters that changed."""

    removed: list[str]
    log: list[dict[str, Any]]


class Reply(TypedDict):
    """The reply to a command."""

    revision: int
    log: list[dict[str, Any]]
    result: dict[str, Any]


class ServerError(Exception):
    """A JSON-RPC error. Nothing was changed."""

    def __init__(self, code: int, message: str, field: str | None) -> None:
        super().__init__(message)
        self.code = code
        self.field = field


class Client:
    """An open connection, made by `connect`. Its calls raise `ConnectionError` once it is lost."""

    snapshot: Snapshot
    """The campaign as it stood at `hello`."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._changes: asyncio.Queue[Changed | None] = asyncio.Queue()

    async def command(
        self, name: str, args: Mapping[str, object], *, key: str | None = None
    ) -> Reply:
        """Give a command. To retry safely after a lost connection, pass the same `key` again."""
        reply: Reply = await self.call("command", name=name, args=args, key=key or uuid.uuid4().hex)
        return reply

    async def changed(self) -> Changed:
        """Wait for the next change. Changes are kept until they are asked for."""
        change = await self._changes.get()
        if change is None:
            self._changes.put_nowait(None)
            raise self._lost()
        return change

    async def call(self, method: str, /, **params: object) -> Any:
        """Call any method of the protocol."""
        request_id = next(self._ids)
        reply = self._replies[request_id] = asyncio.get_running_loop().create_future()
        request = {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}
        try:
            await self._connection.send(json.dumps(request))
            message = await reply
        except websockets.ConnectionClosed as error:
            raise self._lost() from error
        finally:
            del self._replies[request_id]
        if error_told := message.get("error"):
            raise ServerError(
                error_told["code"], error_told["message"], error_told["data"]["field"]
            )
        return message["result"]

    async def _listen(self) -> None:
        with contextlib.suppress(websockets.ConnectionClosed):
            async for text in self._connection:
                message = json.loads(text)
                if message.get("method") == "changed":
                    self._changes.put_nowait(message["params"])
                elif (reply := self._replies.get(message.get("id"))) and not reply.done():
                    reply.set_result(message)
        self._changes.put_nowait(None)
        for reply in self._replies.values():
            if not reply.done():
                reply.set_exception(self._lost())

    def _lost(self) -> ConnectionError:
        closed = self._connection
        return ConnectionError(f"connection closed: {closed.close_code} {closed.close_reason}")


@contextlib.asynccontextmanager
async def connect(
    socket: str, token: str, *, language: str | None = None, tls: ssl.SSLContext | None = None
) -> AsyncIterator[Client]:
    """Open a connection and say hello. `tls` is for a certificate of your own."""
    options: dict[str, Any] = {"ssl": tls} if tls else {}
    async with websockets.connect(socket, max_size=None, **options) as connection:
        client = Client(connection)
        listening = asyncio.create_task(client._listen())
        try:
            client.snapshot = await client.call("hello", token=token, language=language)
            yield client
        finally:
            await connection.close()
            await listening
