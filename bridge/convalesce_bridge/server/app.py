"""Accepting connections, for one campaign or several."""

from __future__ import annotations

import asyncio
import contextlib
import errno
import logging
import re
from collections.abc import AsyncIterator, Sequence
from http import HTTPStatus

from attrs import frozen
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from convalesce.api.errors import Refused
from convalesce.api.names import fold, printable
from convalesce.api.text import Text
from convalesce.host.campaign import Campaign
from convalesce.host.database import StorageError
from convalesce.host.state import Language
from convalesce.host.viewer import GM
from convalesce_bridge import invitations
from convalesce_bridge.board.files import respond_with_file
from convalesce_bridge.server import limits, rpc
from convalesce_bridge.server.extensions import keep_tabletops_in_sync
from convalesce_bridge.server.gate import Gate
from convalesce_bridge.server.methods import greeting, is_crowded
from convalesce_bridge.server.peer import Peer, send
from convalesce_bridge.server.room import Room

logger = logging.getLogger(__name__)

# At debug level websockets logs whole frames, and the first holds a token.
_socket_logger = logging.getLogger(f"{__name__}.socket")
_socket_logger.setLevel(logging.CRITICAL)

_SOCKET_PATH = "/socket/"


@frozen
class Served:
    """Where one campaign can be reached."""

    room: Room
    socket: str
    page: str
    gm_token: str


@frozen
class Hello:
    token: str
    language: Language | None = None


@contextlib.asynccontextmanager
async def serving(campaigns: Sequence[Campaign], gate: Gate) -> AsyncIterator[list[Served]]:
    """Serve until the block ends."""
    doors = _Doors(campaigns, gate)
    try:
        server = await serve(
            doors.welcome,
            gate.bind,
            gate.port,
            ssl=gate.tls(),
            process_request=doors.inspect,
            compression=None,  # It would cost four times the memory of a connection.
            max_size=limits.PLAYER_MESSAGE_BYTES,
            close_timeout=1,
            server_header=None,
            logger=_socket_logger,
        )
    except OSError as error:
        raise _cannot_listen(gate, error) from error
    rooms, tasks = doors.rooms.values(), list[asyncio.Task[None]]()
    try:
        port = next(iter(server.sockets)).getsockname()[1]
        served = [await _open(room, gate, port) for room in rooms]
        tasks += [asyncio.create_task(room.watch()) for room in rooms]
        tasks += [asyncio.create_task(keep_tabletops_in_sync(room)) for room in rooms]
        yield served
    finally:
        for room in rooms:
            room.closing = True
        for task in tasks:
            task.cancel()
        server.close()
        await asyncio.gather(server.wait_closed(), *tasks, return_exceptions=True)


def _cannot_listen(gate: Gate, error: OSError) -> Refused:
    if error.errno == errno.EADDRINUSE:
        return Refused(Text("Port {port} is in use. Choose another with --port.", port=gate.port))
    cause = error.strerror or str(error)
    return Refused(Text("Could not listen on {host}: {cause}.", host=gate.bind, cause=cause))


async def _open(room: Room, gate: Gate, port: int) -> Served:
    root, query = gate.address(port), f"?campaign={room.name}"
    room.page = gate.address(port, for_others=True) + query
    await room.run(lambda: room.campaign.notes.put("server", "page", room.page))
    token = await room.run(lambda: room.campaign.tokens.issue(GM))
    socket = f"ws{root.removeprefix('http').rstrip('/')}{_SOCKET_PATH}{room.name}"
    return Served(room, socket, invitations.link(root + query, token), token.secret)


class _Doors:
    def __init__(self, campaigns: Sequence[Campaign], gate: Gate) -> None:
        self._gate = gate
        self._connections = 0
        self._turned_away: set[str] = set()
        self.rooms: dict[str, Room] = {}
        for campaign in campaigns:
            path = campaign.database.path
            stem = (
                re.sub(r"[^a-z0-9]+", "-", fold(path.stem) if path else "").strip("-") or "campaign"
            )
            names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(campaigns) + 1))
            name = next(name for name in names if name not in self.rooms)
            self.rooms[name] = Room(name, campaign)

    def inspect(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer a request for the page, turn one away, or with None let a socket open."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or not self._gate.knows_host(hosts[0]):
            return connection.respond(HTTPStatus.FORBIDDEN, "Unknown Host. See --public-url.\n")
        for origin in origins:
            if not self._gate.allows_origin(origin, hosts[0]):
                self._report(origin)
                return connection.respond(
                    HTTPStatus.FORBIDDEN, "Unknown Origin. See --allow-origin.\n"
                )
        if not request.path.startswith(_SOCKET_PATH):
            return respond_with_file(connection, request)
        if self._connections >= limits.CONNECTIONS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.\n")
        return None

    def _report(self, origin: str) -> None:
        if origin not in self._turned_away and len(self._turned_away) < 10:
            self._turned_away.add(origin)
            campaign = next(iter(self.rooms.values())).campaign
            say = campaign.installed.translator(campaign.state.world.language)
            told = Text(
                "Turned away a page from {origin}. If it is your tabletop, "
                "serve with --allow-origin {origin}",
                origin=printable(origin[:200]),
            )
            logger.warning("%s", say(told))

    async def welcome(self, connection: ServerConnection) -> None:
        self._connections += 1
        try:
            with contextlib.suppress(ConnectionClosed):
                if peer := await self._greet(connection):
                    await peer.listen()
        finally:
            self._connections -= 1

    async def _greet(self, connection: ServerConnection) -> Peer | None:
        request = None
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                request = rpc.parse(await connection.recv())
            if request.method != "hello":
                raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("The first message must be hello."))
            return await self._admit(connection, request)
        except TimeoutError:
            await connection.close(1008, "no hello")
        except Refused as refusal:
            request_id = request.id if request else getattr(refusal, "request_id", None)
            reason = "Try again." if isinstance(refusal, StorageError) else str(refusal)
            await connection.send(rpc.failure(request_id, refusal, reason))
            unauthorised = getattr(refusal, "code", None) == rpc.UNAUTHORISED
            await connection.close(
                rpc.CLOSE_UNAUTHORISED if unauthorised else 1008, "hello refused"
            )
        return None

    async def _admit(self, connection: ServerConnection, request: rpc.Request) -> Peer:
        hello: Hello = rpc.read_params(request, Hello)
        assert connection.request is not None
        room = self.rooms.get(connection.request.path.removeprefix(_SOCKET_PATH))
        token = await room.run(lambda: room.campaign.tokens.find(hello.token)) if room else None
        if room is None or token is None:
            raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("This token is wrong, or was revoked."))
        peer = Peer(connection, room, token, hello.language)
        if token.viewer.gm:
            connection.protocol.max_message_size = limits.GM_MESSAGE_BYTES
        elif (
            sum(other.token.id == token.id for other in room.peers) >= limits.CONNECTIONS_PER_PLAYER
        ):
            raise rpc.ProtocolError(rpc.TOO_MANY, Text("This token has too many connections."))

        def join(reply: str) -> None:
            send([peer], reply)
            room.peers.add(peer)
            room.check_tokens()

        await room.run(
            lambda: rpc.success(request.id, greeting(peer)), slow=is_crowded(peer), then=join
        )
        return peer
