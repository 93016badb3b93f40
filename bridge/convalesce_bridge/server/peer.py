"""One client that has said hello."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterable
from typing import TYPE_CHECKING, Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from convalesce.api.errors import Forbidden, PluginFault, Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.access import Token
from convalesce.host.database import StorageError
from convalesce.host.translation import Translator
from convalesce_bridge.server import limits, rpc

if TYPE_CHECKING:
    from convalesce_bridge.server.room import Room

logger = logging.getLogger(__name__)


class Peer:
    def __init__(
        self, connection: ServerConnection, room: Room, token: Token, language: str | None
    ) -> None:
        self.connection = connection
        self.room = room
        self.token = token
        self.viewer = token.viewer
        self.language = language
        """None follows the campaign's."""
        self.on_close: list[Callable[[], None]] = []
        gm = token.viewer.gm
        self._rate = limits.GM_MESSAGES_PER_SECOND if gm else limits.PLAYER_MESSAGES_PER_SECOND
        self._paid_until = 0.0
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def say(self) -> Translator:
        campaign = self.room.campaign
        return campaign.installed.translator(self.language or campaign.state.world.language)

    def notify(self, name: str, params: Json) -> None:
        send([self], rpc.notification(name, params))

    def dismiss(self) -> None:
        """Close the connection of a client whose token was revoked."""
        self.room.peers.discard(self)
        self._spawn(self.connection.close(rpc.CLOSE_UNAUTHORISED, "token revoked"))

    async def listen(self) -> None:
        try:
            async for message in self.connection:
                await self._receive(message)
        finally:
            self.room.peers.discard(self)
            for task in self._tasks:
                task.cancel()
            for callback in self.on_close:
                callback()

    async def _receive(self, message: str | bytes) -> None:
        request = None
        try:
            request = rpc.parse(message)
            self._pay_for_message()
            method = rpc.find_method(request.method)
            if not (method.players or self.viewer.gm):
                raise Forbidden(Text("Only the GM may use “{name}”.", name=request.method))
        except Refused as refusal:
            self._refuse(request.id if request else getattr(refusal, "request_id", None), refusal)
            return
        if method.background:
            self._spawn(self._answer(request, method))
        else:
            await self._answer(request, method)

    async def _answer(self, request: rpc.Request, method: rpc.Method) -> None:
        try:
            result = await method.handler(self, rpc.read_params(request, method.params))
            if request.wants_reply:
                send([self], rpc.success(request.id, result))
        except Refused as refusal:
            self._refuse(request.id, refusal)
        except Exception:
            logger.exception("%s failed", request.method)
            reason = Text("The server failed; its terminal has the details.")
            self._refuse(request.id, rpc.ProtocolError(rpc.INTERNAL_ERROR, reason))

    def _refuse(self, request_id: Json, refusal: Refused) -> None:
        reason = refusal.reason
        if not self.viewer.gm and isinstance(refusal, PluginFault | StorageError):
            logger.error("%s", self.say(reason))  # It may hold a path, or an NPC's numbers.
            reason = Text("The server failed; its terminal has the details.")
        send([self], rpc.failure(request_id, refusal, self.say(reason)))

    def _pay_for_message(self) -> None:
        now = time.monotonic()
        paid_until = max(self._paid_until, now - limits.BURST_SECONDS) + 1 / self._rate
        if paid_until > now or len(self._tasks) > limits.BACKGROUND_CALLS:
            raise rpc.ProtocolError(rpc.TOO_MANY, Text("Too many messages at once. Wait a moment."))
        self._paid_until = paid_until

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def send(peers: Iterable[Peer], message: str) -> None:
    """Write without waiting. A client that has stopped reading is dropped, and can reconnect."""
    # `websockets.broadcast` frames the message anew for each client. With no compression and no
    # fragments, they all get the same bytes.
    frame = Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
    for peer in peers:
        transport = peer.connection.transport
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            transport.abort()
        elif peer.connection.state is State.OPEN and not transport.is_closing():
            transport.write(frame)
