"""The sockets on which a server listens, and the campaigns to which they lead."""

from __future__ import annotations

import asyncio
import contextlib
import errno
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import TypeAlias
from urllib.parse import quote, unquote

from attrs import frozen
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from convalesce import Refused, Text
from convalesce.api.letters import printable
from convalesce.views.translation import Translator
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.server.access import Access
from convalesce_bridge.server.conversation import converse, first_message
from convalesce_bridge.server.pages import respond_with_file
from convalesce_bridge.server.served import ServedCampaign
from convalesce_bridge.server.sharing import PlayersShare
from convalesce_bridge.server.sockets import LimitedConnection
from convalesce_bridge.session import invitations, limits
from convalesce_bridge.tabletops.sync.keeper import keep_tabletops_in_sync

logger = logging.getLogger(__name__)

# At debug level websockets logs whole frames, and the first holds a token.
_socket_logger = logging.getLogger(f"{__name__}.socket")
_socket_logger.setLevel(logging.CRITICAL)

_SOCKET_PATH = "/socket/"
_CLOSING_SECONDS = 5
_GOING_AWAY = 1001

Welcome: TypeAlias = Callable[[LimitedConnection], Awaitable[None]]


class PortInUse(Refused):
    """Another program listens there."""


@frozen
class Addresses:
    """Where one campaign can be reached."""

    served: ServedCampaign
    socket: str
    page: str
    gm_token: str


class WebServer:
    """Campaigns and listening sockets may come and go while it runs."""

    def __init__(self, access: Access, say: Translator) -> None:
        self.access = access
        self.port = access.port
        self.campaigns: dict[str, ServedCampaign] = {}
        self._say = say
        self._share = PlayersShare()
        self._listening: list[Server] = []
        self._chores: dict[ServedCampaign, list[asyncio.Task[None]]] = defaultdict(list)
        self._clients: dict[ServedCampaign | None, set[ServerConnection]] = defaultdict(set)
        self._departure = asyncio.Event()
        self._connections = 0
        self._turned_away: set[str] = set()

    def add_campaign(self, name: str, campaign: Campaign) -> ServedCampaign:
        served = self.campaigns[name] = ServedCampaign(name, campaign, self._share)
        return served

    async def start_serving(self, served: ServedCampaign) -> Addresses:
        """Call it once the server listens, and so knows its port."""
        addresses = await self.advertise(served)
        chores = served.watch(), served.keep_backing_up(), keep_tabletops_in_sync(served)
        if served.campaign.database.path:
            self._chores[served].append(asyncio.create_task(served.mark_as_served()))
        self._chores[served] += map(asyncio.create_task, chores)
        return addresses

    async def advertise(self, served: ServedCampaign) -> Addresses:
        """Note the address that players' links get, and give the GM's."""
        name = quote(served.name, safe="")
        root, query = self.access.address(self.port), f"?campaign={name}"
        served.broadcaster.page = self.access.address(self.port, for_others=True) + query
        await served.run(lambda: _note_page(served))
        token = await served.run(lambda: served.broadcaster.tokens.issue(GM))
        socket = f"ws{root.removeprefix('http').rstrip('/')}{_SOCKET_PATH}{name}"
        return Addresses(served, socket, invitations.link(root + query, token), token.secret)

    async def stop_serving(self, served: ServedCampaign) -> None:
        """Once this returns, nothing uses its campaign. Its clients will try to come back."""
        del self.campaigns[served.name]
        served.broadcaster.closing = True
        await self._end_chores(served)
        leaving = (caller.close(_GOING_AWAY, "campaign closed") for caller in self._clients[served])
        await asyncio.gather(*leaving)
        while self._clients[served]:
            self._departure.clear()
            await self._departure.wait()
        del self._clients[served]
        await served.wait_until_idle()

    async def find_campaign(self, name: str, hello: str | bytes) -> ServedCampaign | None:
        return self.campaigns.get(name)

    async def listen(self, host: str, others: Mapping[str, Welcome] | None = None) -> Server:
        """`others` take the sockets that open at their paths, on this address alone."""
        welcomes = others or {}

        def inspect(connection: ServerConnection, request: Request) -> Response | None:
            is_socket = request.path in welcomes or request.path.startswith(_SOCKET_PATH)
            return self._inspect(connection, request, is_socket=is_socket)

        async def welcome(connection: ServerConnection) -> None:
            assert isinstance(connection, LimitedConnection)
            self._connections += 1
            try:
                await welcomes.get(_path_of(connection), self._lead_to_campaign)(connection)
            finally:
                self._connections -= 1

        try:
            server = await serve(
                welcome,
                host,
                self.port,
                ssl=self.access.tls(),
                process_request=inspect,
                compression=None,  # It would cost four times the memory of a connection.
                max_size=limits.GM_MESSAGE_BYTES,
                create_connection=LimitedConnection,
                close_timeout=1,
                server_header=None,
                logger=_socket_logger,
            )
        except OSError as error:
            raise _cannot_listen(host, self.port, error) from error
        self._listening.append(server)
        self.port = next(iter(server.sockets)).getsockname()[1]
        return server

    async def stop_listening(self, server: Server) -> None:
        self._listening.remove(server)
        server.close()
        with contextlib.suppress(TimeoutError):  # A plugin may be blocked for ever.
            await asyncio.wait_for(server.wait_closed(), _CLOSING_SECONDS)

    async def close(self) -> None:
        for served in self.campaigns.values():
            served.broadcaster.closing = True
        await asyncio.gather(
            *map(self._end_chores, self.campaigns.values()),
            *map(self.stop_listening, self._listening),
        )
        for served in self.campaigns.values():
            served.back_up()

    async def _end_chores(self, served: ServedCampaign) -> None:
        chores = self._chores.pop(served, [])
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)

    async def _lead_to_campaign(self, connection: LimitedConnection) -> None:
        if (hello := await first_message(connection)) is None:
            return
        name = unquote(_path_of(connection).removeprefix(_SOCKET_PATH))
        served = await self.find_campaign(name, hello)
        self._clients[served].add(connection)
        try:
            await converse(connection, served, hello)
        finally:
            self._clients[served].discard(connection)
            self._departure.set()

    def _inspect(
        self, connection: ServerConnection, request: Request, *, is_socket: bool
    ) -> Response | None:
        """Answer a request for the page, turn one away, or with None let a socket open."""
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or not self.access.knows_host(hosts[0]):
            return connection.respond(HTTPStatus.FORBIDDEN, "Unknown Host. See --public-url.\n")
        for origin in origins:
            if not self.access.allows_origin(origin, hosts[0]):
                self._report(origin)
                return connection.respond(
                    HTTPStatus.FORBIDDEN, "Unknown Origin. See --allow-origin.\n"
                )
        if not is_socket:
            return respond_with_file(connection, request)
        if self._connections >= limits.CONNECTIONS:
            reason = f"The server takes {limits.CONNECTIONS} connections at most.\n"
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, reason)
        return None

    def _report(self, origin: str) -> None:
        if origin not in self._turned_away and len(self._turned_away) < 10:
            self._turned_away.add(origin)
            logger.warning("%s", self._say(self.about_stranger(printable(origin[:200]))))

    def about_stranger(self, origin: str) -> Text:
        return Text(
            "Turned away a page from {origin}. If it is your tabletop, "
            "serve with --allow-origin {origin}",
            origin=origin,
        )


def _note_page(served: ServedCampaign) -> None:
    """For `invite` in a terminal. A write would make the campaign look newly played."""
    if served.campaign.notes.get("server", "page") != served.broadcaster.page:
        served.campaign.notes.put("server", "page", served.broadcaster.page)


def _path_of(connection: ServerConnection) -> str:
    assert connection.request is not None
    return connection.request.path


def _cannot_listen(host: str, port: int, error: OSError) -> Refused:
    if error.errno == errno.EADDRINUSE:
        return PortInUse(Text("Port {port} is in use. Choose another with --port.", port=port))
    cause = error.strerror or str(error)
    return Refused(Text("Could not listen on {host}: {cause}.", host=host, cause=cause))
