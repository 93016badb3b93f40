"""Running the tabletops that a campaign is connected to."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from weakref import WeakKeyDictionary

from convalesce import Refused, Text
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.tabletops.sync.connection import Connection, find_tabletop
from convalesce_bridge.tabletops.sync.live import CampaignHost, LiveSync
from convalesce_bridge.tabletops.sync.pairing import pair_up
from convalesce_bridge.tabletops.sync.survey import failures_as_refusals, survey
from convalesce_bridge.tabletops.sync.tokens import TokenSync
from convalesce_bridge.tabletops.sync.voice import about

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 15.0

_keepers: WeakKeyDictionary[Campaign, dict[str, _Keeper]] = WeakKeyDictionary()
"""Those of each campaign that is being served, by tabletop."""


def is_connected(campaign: Campaign, tabletop: str) -> bool:
    """Whether this process has the tabletop open. Like the next two, it contacts nobody."""
    keeper = _keepers.get(campaign, {}).get(tabletop)
    return bool(keeper and keeper.live)


def trouble_of(campaign: Campaign, tabletop: str) -> Text | None:
    """Why the last attempt to connect failed, until one succeeds."""
    keeper = _keepers.get(campaign, {}).get(tabletop)
    return keeper.problem if keeper else None


def remarks_of(campaign: Campaign, tabletop: str) -> list[Text]:
    """What needs the GM on an open tabletop."""
    keeper = _keepers.get(campaign, {}).get(tabletop)
    live = keeper.live if keeper else None
    return live.voice.standing() if live else []


async def keep_tabletops_in_sync(host: CampaignHost) -> None:
    """Run until cancelled, following what terminals connect and disconnect."""
    keepers = _keepers[host.campaign] = {}
    async with asyncio.TaskGroup() as tasks:
        try:
            while True:
                with contextlib.suppress(Refused):  # The host reports a file that cannot be read.
                    saved = await host.run(lambda: Connection.all(host.campaign))
                    for name in list(keepers):
                        if name not in saved or saved[name].key != keepers[name].connection.key:
                            keepers.pop(name).stop()
                    for name, connection in saved.items():
                        if name in keepers:
                            keepers[name].update(connection)
                        else:
                            keepers[name] = _Keeper(host, connection, tasks)
                await asyncio.sleep(POLL_SECONDS)
        finally:
            while keepers:
                keepers.popitem()[1].stop()


class _Keeper:
    """Keeps one connection open for ever. Whatever goes wrong with it stays here."""

    def __init__(
        self, host: CampaignHost, connection: Connection, tasks: asyncio.TaskGroup
    ) -> None:
        self._host = host
        self._opening: LiveSync | None = None
        self.connection = connection
        self.live: LiveSync | None = None
        self.problem: Text | None = None
        self._stopped = False
        self._task = tasks.create_task(self._keep())

    def stop(self) -> None:
        """Cancelling is not enough: a connection that fails just then raises its own error."""
        self._stopped = True
        self._task.cancel()

    def update(self, connection: Connection) -> None:
        if connection != self.connection:
            self.connection = connection
            if self._opening:
                self._opening.reconfigure(connection)

    async def _keep(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            started = time.monotonic()
            try:
                with failures_as_refusals():
                    await self._sync()
            except Refused as refusal:
                if self._stopped:
                    return
                self.live = None
                if refusal.reason != self.problem:
                    self.problem = refusal.reason
                    self._log(Text("{problem} Trying again.", problem=refusal.reason))
            if time.monotonic() - started > LAST_RETRY_SECONDS:
                delay = FIRST_RETRY_SECONDS
            await asyncio.sleep(delay)
            delay = min(2 * delay, LAST_RETRY_SECONDS)

    async def _sync(self) -> None:
        connection = self.connection
        tabletop = find_tabletop(self._host.campaign, connection.tabletop)
        address = connection.address()
        live = self._opening = LiveSync(self._host, connection, self._log)
        with connection.held():
            async with tabletop.open(address, live) as wire, asyncio.TaskGroup() as tasks:
                self.live, self.problem = live, None
                self._log(Text("Connected."))
                tasks.create_task(live.run(wire))
                await wire.listen()
                raise Refused(Text("The connection has ended."))

    def _log(self, text: Text) -> None:
        campaign = self._host.campaign
        say = campaign.translator()
        logger.info("%s", say(about(f"{self._host.name}, {self.connection.tabletop}", text)))


async def check_tabletops(campaign: Campaign) -> list[tuple[bool, Text]]:
    """One line for each connected tabletop: whether all is well, and why."""
    lines = []
    for name, connection in Connection.all(campaign).items():
        fine, told = await _check(campaign, connection)
        lines.append((fine, about(name, told)))
    return lines


async def _check(campaign: Campaign, connection: Connection) -> tuple[bool, Text]:
    try:
        found = await survey(find_tabletop(campaign, connection.tabletop), connection.address())
    except Refused as refusal:
        return False, refusal.reason
    pairs = pair_up(campaign, connection.tabletop, found.found)
    sync, problems = TokenSync(campaign, connection), found.notices
    for pair in pairs:
        problems += [about(pair.character.name, text) for text in sync.problems(pair)]
    if problems:
        return False, problems[0]
    if not found.found:
        return True, Text("Connected.")
    return True, Text("{count} token is linked.", "{count} tokens are linked.", count=len(pairs))
