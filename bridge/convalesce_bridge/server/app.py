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
from websockets.http11 import Request, Response

from convalesce import Refused, Text, fold
from convalesce.campaign import GM, Campaign, printable
from convalesce_bridge.server.conversation import converse
from convalesce_bridge.server.gate import Gate
from convalesce_bridge.server.pages import respond_with_file
from convalesce_bridge.server.room import Room
from convalesce_bridge.server.sharing import PlayersShare
from convalesce_bridge.session import invitations, limits
from convalesce_bridge.tabletops.sync.keeper import keep_tabletops_in_sync

logger = logging.getLogger(__name__)

# At debug level websockets logs whole frames, and the first holds a token.
_socket_logger = logging.getLogger(f"{__name__}.socket")
_socket_logger.setLevel(logging.CRITICAL)

_SOCKET_PATH = "/socket/"
_CLOSING_SECONDS = 5


@frozen
class Served:
    """Where one campaign can be reached."""

    room: Room
    socket: str
    page: str
    gm_token: str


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
            room.hub.closing = True
        for task in tasks:
            task.cancel()
        server.close()
        await asyncio.gather(*tasks, return_exceptions=True)
        with contextlib.suppress(TimeoutError):  # A plugin may be blocked for ever.
            await asyncio.wait_for(server.wait_closed(), _CLOSING_SECONDS)


def _cannot_listen(gate: Gate, error: OSError) -> Refused:
    if error.errno == errno.EADDRINUSE:
        return Refused(Text("Port {port} is in use. Choose another with --port.", port=gate.port))
    cause = error.strerror or str(error)
    return Refused(Text("Could not listen on {host}: {cause}.", host=gate.bind, cause=cause))


async def _open(room: Room, gate: Gate, port: int) -> Served:
    root, query = gate.address(port), f"?campaign={room.name}"
    room.hub.page = gate.address(port, for_others=True) + query
    await room.run(lambda: room.campaign.notes.put("server", "page", room.hub.page))
    token = await room.run(lambda: room.hub.tokens.issue(GM))
    socket = f"ws{root.removeprefix('http').rstrip('/')}{_SOCKET_PATH}{room.name}"
    return Served(room, socket, invitations.link(root + query, token), token.secret)


class _Doors:
    def __init__(self, campaigns: Sequence[Campaign], gate: Gate) -> None:
        self._gate = gate
        self._connections = 0
        self._turned_away: set[str] = set()
        self.rooms: dict[str, Room] = {}
        share = PlayersShare()
        for campaign in campaigns:
            path = campaign.database.path
            stem = (
                re.sub(r"[^a-z0-9]+", "-", fold(path.stem) if path else "").strip("-") or "campaign"
            )
            names = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(campaigns) + 1))
            name = next(name for name in names if name not in self.rooms)
            self.rooms[name] = Room(name, campaign, share)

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
            reason = f"The server takes {limits.CONNECTIONS} connections at most.\n"
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, reason)
        return None

    def _report(self, origin: str) -> None:
        if origin not in self._turned_away and len(self._turned_away) < 10:
            self._turned_away.add(origin)
            campaign = next(iter(self.rooms.values())).campaign
            say = campaign.translator()
            told = Text(
                "Turned away a page from {origin}. If it is your tabletop, "
                "serve with --allow-origin {origin}",
                origin=printable(origin[:200]),
            )
            logger.warning("%s", say(told))

    async def welcome(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        room = self.rooms.get(connection.request.path.removeprefix(_SOCKET_PATH))
        self._connections += 1
        try:
            await converse(connection, room)
        finally:
            self._connections -= 1
