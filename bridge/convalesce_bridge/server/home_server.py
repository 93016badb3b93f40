"""What `start` runs: the home page, and each of its campaigns from when it is first asked for."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import os
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import TypeVar

from attrs import frozen
from websockets.exceptions import ConnectionClosed

from convalesce import Refused, Text
from convalesce.running.installed import Installed
from convalesce.views.translation import Translator
from convalesce_bridge.home.home import Home
from convalesce_bridge.home.session import HomeSession
from convalesce_bridge.server.access import Access
from convalesce_bridge.server.campaign_opener import CampaignOpener
from convalesce_bridge.server.conversation import first_message
from convalesce_bridge.server.served import ServedCampaign
from convalesce_bridge.server.sockets import LimitedConnection
from convalesce_bridge.server.threads import in_thread
from convalesce_bridge.server.web_server import WebServer
from convalesce_bridge.session import rpc
from convalesce_bridge.session.messages import Send

T = TypeVar("T")

_HOME_SOCKET = "/home-socket"


@frozen
class Started:
    """Where the home can be reached."""

    folder: Path
    socket: str
    page: str
    token: str


@contextlib.asynccontextmanager
async def hosting(
    folder: Path, installed: Installed, say: Translator, port: int, stop: Callable[[], object]
) -> AsyncIterator[Started]:
    """Serve until the block ends. `stop` is called when the page asks for that."""
    server = _HomeServer(folder, installed, say, port, stop)
    try:
        # Only at this computer's own address: no phone is ever led to the home.
        await server.listen(server.access.bind, {_HOME_SOCKET: server.welcome_home})
        root, token = server.access.address(server.port), server.home.token
        socket = f"ws{root.removeprefix('http').rstrip('/')}{_HOME_SOCKET}"
        yield Started(server.home.library.folder, socket, f"{root}home.html#token={token}", token)
    finally:
        await server.close()


class _HomeServer(WebServer):
    def __init__(
        self,
        folder: Path,
        installed: Installed,
        say: Translator,
        port: int,
        stop: Callable[[], object],
    ) -> None:
        super().__init__(Access(port=port), say)
        opener = self._opener = CampaignOpener(self, folder, installed, say)
        token = os.urandom(20).hex()
        self.home = Home(
            folder, installed, opener, token=token, language=say.language, server=opener
        )
        self._stop = stop
        self._at_home = asyncio.Lock()
        self._newcomers = asyncio.Lock()
        self._closing = False

    async def welcome_home(self, connection: LimitedConnection) -> None:
        if (hello := await first_message(connection)) is None:
            return
        session = HomeSession(self.home, connection)
        with contextlib.suppress(ConnectionClosed):
            outgoing = session.receive(hello)
            while True:
                for item in outgoing:
                    if isinstance(item, Send):
                        await connection.send(item.text)
                    else:
                        await connection.close(item.code, item.reason)
                if session.caller is None:
                    return
                if self._opener.asked_to_stop:
                    self._stop()
                connection.is_trusted = True
                message = await connection.next_message()
                outgoing = await self._work(functools.partial(session.receive, message))

    async def find_campaign(self, name: str, hello: str | bytes) -> ServedCampaign | None:
        """A link opens its campaign, even one that nobody has opened yet or that was renamed."""
        if (token := _token_in(hello)) is None:
            return None
        if (served := self.campaigns.get(name)) and await _knows(served, token):
            return served
        async with self._newcomers:  # However many knock, the GM waits for one at most.
            opened = await self._work(functools.partial(self._open_for, name, token))
        return self.campaigns.get(opened)

    def about_stranger(self, origin: str) -> Text:
        return Text(
            "Turned away a page from {origin}. If it is your tabletop, "
            "allow its address on the home page, under Tabletops.",
            origin=origin,
        )

    async def close(self) -> None:
        self._closing = True
        try:
            await super().close()
        finally:
            for served in self.campaigns.values():
                served.campaign.close()

    def _open_for(self, name: str, token: str) -> str:
        with contextlib.suppress(Refused, OSError):
            if entry := self.home.campaign_with(token, likely=name):
                self._opener.open(entry.path)
                return entry.name
        return ""

    async def _work(self, work: Callable[[], T]) -> T:
        """The home copies files and waits for tabletops, so it stays off the event loop."""
        async with self._at_home:
            return await in_thread(work, lambda: self._closing)


async def _knows(served: ServedCampaign, token: str) -> bool:
    """A campaign that begins to close while we wait knows nobody."""
    found = None
    async with served.newcomers.working:
        if not served.broadcaster.closing:
            with contextlib.suppress(Refused):
                found = await served.run(lambda: served.broadcaster.tokens.find(token))
    return found is not None and not served.broadcaster.closing


def _token_in(hello: str | bytes) -> str | None:
    with contextlib.suppress(Refused):
        match rpc.parse(hello).params:
            case {"token": str(token)}:
                return token
    return None
