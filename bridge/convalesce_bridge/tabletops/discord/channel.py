"""A Discord channel, as a `Tabletop` that has a chat and no token."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence

from convalesce import Badge, Refused, Text
from convalesce.views.viewer import SPECTATOR
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.recap.story import as_markdown_text, recap
from convalesce_bridge.tabletop import Reports, Token, Wire
from convalesce_bridge.tabletops.connectors import Blank
from convalesce_bridge.tabletops.discord.webhook import Unreachable, Webhook, messages_of
from convalesce_bridge.tabletops.sync.connection import Connection

RETRY_SECONDS = 5.0
_BEHIND = Text("Discord does not answer. Play on: its messages wait, and are sent when it does.")


class Discord:
    name = "discord"
    title = "Discord"
    advice = Text(
        "In the channel's settings, choose Integrations, Webhooks, New Webhook, then Copy Webhook "
        "URL. Whoever has that address can post there, so it stays on this computer."
    )
    blanks = (Blank("address", Text("The webhook's address"), secret=True),)

    async def sign_in(self, answers: Mapping[str, str]) -> tuple[str, Text]:
        await Webhook(answers["address"]).check()
        told = Text("Connected. The public log is posted there while Convalesce is running.")
        return answers["address"].strip(), told

    @contextlib.asynccontextmanager
    async def open(self, address: str, reports: Reports) -> AsyncIterator[Wire]:
        """It asks nothing of Discord, so that no line is missed while Discord is away."""
        yield _Chat(Webhook(address), reports)

    def post_recap(self, campaign: Campaign, since: str | None) -> None:
        webhook = Webhook(Connection.of(campaign, self.name).address())
        for message in messages_of(recap(campaign, SPECTATOR, None, since)):
            asyncio.run(webhook.post(message))


class _Chat:
    def __init__(self, webhook: Webhook, reports: Reports) -> None:
        self._webhook, self._reports = webhook, reports

    async def listen(self) -> None:
        await asyncio.Event().wait()

    async def show(self, token: Token, badges: Sequence[Badge]) -> None:
        """It reports no token, so it is asked to show none."""

    async def say(self, lines: Sequence[str]) -> None:
        for message in messages_of("\n".join(map(as_markdown_text, lines))):
            while not await self._try(message):
                await asyncio.sleep(RETRY_SECONDS)

    async def _try(self, message: str) -> bool:
        """Whether there is no more to be done for this message."""
        try:
            await self._webhook.post(message)
        except Unreachable:
            self._reports.notice(_BEHIND, aloud=False)
            return False
        except Refused as refusal:
            self._reports.notice(refusal.reason, aloud=False)
        else:
            self._reports.tokens(())  # This lifts any notice.
        return True
