"""One served campaign and its clients."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.host.campaign import Campaign
from convalesce.host.database import BUSY_SECONDS, Busy
from convalesce.host.draft import Draft
from convalesce.host.journal import Change
from convalesce.host.viewer import Viewer
from convalesce.host.views import Scene
from convalesce_bridge.server import rpc
from convalesce_bridge.server.peer import Peer, send

T = TypeVar("T")
logger = logging.getLogger(__name__)

POLL_SECONDS = 0.05
# Characters and log entries past which a message is written in a thread.
_LARGE_CHANGE = 100
# Work on the event loop gives up on a locked file this soon, and tries again in a thread.
_BRIEF_WAIT_SECONDS = 0.02


class Room:
    """All use of the campaign goes through `run`, one piece of work at a time."""

    def __init__(self, name: str, campaign: Campaign) -> None:
        self.name = name
        self.campaign = campaign
        self.page = ""
        """The board's address for other devices, with no token."""
        self.peers: set[Peer] = set()
        self.listeners: list[Callable[[Change, Scene], None]] = []
        """Told of every change, on the event loop, while no other work runs."""
        self.closing = False
        self._lock = asyncio.Lock()
        self._unsent: list[Change] = []
        self._data_version = self._read_data_version()
        self._revoked: set[Peer] = set()
        campaign.on_change = self._unsent.append
        campaign.database.wait_for_writers(_BRIEF_WAIT_SECONDS)

    async def run(
        self,
        work: Callable[[], T],
        *,
        by: Peer | None = None,
        slow: bool = False,
        then: Callable[[T], None] | None = None,
    ) -> T:
        """Do some work on an up-to-date campaign, then tell every client what changed.

        Slow work runs in a thread. Work `by` a client is refused if its token was revoked.
        `then` gets the result on the event loop, before anything else can happen.
        """
        async with self._lock:
            try:
                await self._take_in_other_writers()
                if by is not None and by not in self.peers:
                    raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("This token was revoked."))
                result = await self._in_thread(work) if slow else await self._on_loop(work)
                if then:
                    then(result)
                return result
            finally:
                await self._publish()

    def interrupt_on_close(self, _: Draft) -> None:
        """A watcher for skips, so that stopping the server does not wait for them."""
        if self.closing:
            raise Refused(Text("The server is stopping. Nothing was changed."))

    def check_tokens(self) -> None:
        """Find the clients whose token is gone. They hear nothing more."""
        valid = {token.id for token in self.campaign.tokens.all()}
        self._revoked |= {peer for peer in tuple(self.peers) if peer.token.id not in valid}

    async def watch(self) -> None:
        """Pass on what terminals and other servers write to the file."""
        reported = None
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self.run(lambda: None)
            except Refused as refusal:
                if refusal.reason != reported:
                    logger.error("%s", refusal)
                reported = refusal.reason

    def _read_data_version(self) -> int:
        return int(self.campaign.database.value("PRAGMA data_version"))

    async def _take_in_other_writers(self) -> None:
        if (version := self._read_data_version()) != self._data_version:
            await self._in_thread(self.campaign.catch_up)
            self._data_version = version
            self.check_tokens()
            await self._publish()

    async def _on_loop(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Busy:
            return await self._in_thread(work)

    async def _in_thread(self, work: Callable[[], T]) -> T:
        def patiently() -> T:
            self.campaign.database.wait_for_writers(BUSY_SECONDS)
            try:
                return work()
            finally:
                self.campaign.database.wait_for_writers(_BRIEF_WAIT_SECONDS)

        return await _to_completion(patiently)

    async def _publish(self) -> None:
        if any(change.step.kind == "import" for change in self._unsent):
            self.check_tokens()
        while self._revoked:
            self._revoked.pop().dismiss()
        while self._unsent:
            change = self._unsent.pop(0)
            scene = self.campaign.scene(change)
            await self._announce(change, scene)
            for listener in tuple(self.listeners):
                try:
                    listener(change, scene)
                except Exception:
                    logger.exception(
                        "A tabletop could not follow revision %d", change.step.revision
                    )

    async def _announce(self, change: Change, scene: Scene) -> None:
        """Write the message once for each group of clients who would get the same one."""
        concerned = scene.concerned()
        groups: dict[tuple[bool, frozenset[str], str | None], list[Peer]] = {}
        for peer in self.peers:
            view = peer.viewer.gm, peer.viewer.characters & concerned, peer.language
            groups.setdefault(view, []).append(peer)

        def write(gm: bool, owned: frozenset[str], language: str | None) -> str:
            return rpc.notification("changed", scene.changed(Viewer(gm, owned), language))

        large = len(concerned) + len(change.entries) > _LARGE_CHANGE
        for view, peers in sorted(groups.items(), key=lambda group: -len(group[1])):
            send(peers, await _to_completion(partial(write, *view)) if large else write(*view))


async def _to_completion(work: Callable[[], T]) -> T:
    """Run work in a thread. Even if cancelled, keep the room locked until the thread is done."""
    future = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        return await asyncio.shield(future)
    except asyncio.CancelledError:
        await asyncio.gather(future, return_exceptions=True)
        raise
