"""Running the tabletops that a campaign is connected to."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time

from convalesce import Refused, Text
from convalesce.campaign import Campaign
from convalesce_bridge.tabletops.sync.connection import Connection, find_tabletop
from convalesce_bridge.tabletops.sync.live import Host, LiveSync
from convalesce_bridge.tabletops.sync.pairing import pair_up
from convalesce_bridge.tabletops.sync.survey import failures_as_refusals, survey
from convalesce_bridge.tabletops.sync.tokens import TokenSync, about

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
FIRST_RETRY_SECONDS = 0.25
LAST_RETRY_SECONDS = 15.0


async def keep_tabletops_in_sync(host: Host) -> None:
    """Run until cancelled, following what terminals connect and disconnect."""
    keepers: dict[tuple[str, str], _Keeper] = {}
    async with asyncio.TaskGroup() as tasks:
        while True:
            with contextlib.suppress(Refused):  # The host reports a file that cannot be read.
                saved = await host.run(lambda: Connection.all(host.campaign))
                wanted = {(found.tabletop, found.key): found for found in saved.values()}
                for gone in keepers.keys() - wanted.keys():
                    keepers.pop(gone).task.cancel()
                for key, connection in wanted.items():
                    if key in keepers:
                        keepers[key].update(connection)
                    else:
                        keepers[key] = _Keeper(host, connection, tasks)
            await asyncio.sleep(POLL_SECONDS)


class _Keeper:
    """Keeps one connection open for ever. Whatever goes wrong with it stays here."""

    def __init__(self, host: Host, connection: Connection, tasks: asyncio.TaskGroup) -> None:
        self._host = host
        self._connection = connection
        self._live: LiveSync | None = None
        self._problem: Text | None = None
        self.task = tasks.create_task(self._keep())

    def update(self, connection: Connection) -> None:
        if connection != self._connection:
            self._connection = connection
            if self._live:
                self._live.reconfigure(connection)

    async def _keep(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            started = time.monotonic()
            try:
                with failures_as_refusals():
                    await self._sync()
            except Refused as refusal:
                if refusal.reason != self._problem:
                    self._problem = refusal.reason
                    self._log(Text("{problem} Trying again.", problem=refusal.reason))
            if time.monotonic() - started > LAST_RETRY_SECONDS:
                delay = FIRST_RETRY_SECONDS
            await asyncio.sleep(delay)
            delay = min(2 * delay, LAST_RETRY_SECONDS)

    async def _sync(self) -> None:
        connection = self._connection
        tabletop = find_tabletop(self._host.campaign, connection.tabletop)
        address = connection.address()
        live = self._live = LiveSync(self._host, connection, self._log)
        with connection.held():
            async with tabletop.open(address, live) as wire, asyncio.TaskGroup() as tasks:
                self._problem = None
                self._log(Text("Connected."))
                tasks.create_task(live.run(wire))
                await wire.listen()
                raise Refused(Text("The connection has ended."))

    def _log(self, text: Text) -> None:
        campaign = self._host.campaign
        say = campaign.translator()
        logger.info("%s", say(about(f"{self._host.name}, {self._connection.tabletop}", text)))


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
    return True, Text("{count} token is linked.", "{count} tokens are linked.", count=len(pairs))
