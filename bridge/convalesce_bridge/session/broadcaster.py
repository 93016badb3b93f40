"""One campaign, and those who are connected to it."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator

from attrs import define

from convalesce import DAY, Refused, Text
from convalesce.state.values import Skip
from convalesce.views.viewer import Viewer
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.store.journal import Revision
from convalesce_bridge.session import limits, rpc
from convalesce_bridge.session.allowance import Allowance
from convalesce_bridge.session.messages import Changed, Client, Close, Outgoing, Send
from convalesce_bridge.session.tokens import AccessToken, Tokens
from convalesce_bridge.session.view import concerned, view_of

logger = logging.getLogger(__name__)


@define(eq=False)
class Subscriber:
    """A client that has said hello. With no `language`, it follows the campaign's."""

    client: Client
    token: AccessToken
    language: str | None = None


class Broadcaster:
    """Use it from one thread at a time."""

    def __init__(self, name: str, campaign: Campaign) -> None:
        self.name = name
        self.campaign = campaign
        self.tokens = Tokens(campaign)
        self.page = ""
        """The board's address for other devices, with no token."""
        self.subscribers: set[Subscriber] = set()
        self.closing = False
        self.file_space: dict[int, Allowance] = defaultdict(
            lambda: Allowance(limits.PLAYER_BYTES_PER_DAY, DAY)
        )
        """For each player's token, how much it may still add to the file."""
        self._unsent: list[Revision] = []
        self._revoked: list[Subscriber] = []
        self._loss_told = False
        campaign.database.notice_loss()
        self._data_version = self._read_data_version()
        campaign.on_revision = self._unsent.append

    def is_behind(self) -> bool:
        """Whether a terminal or another server has written to the file."""
        return self._read_data_version() != self._data_version

    def catch_up(self) -> list[Outgoing]:
        version = self._read_data_version()
        self.campaign.catch_up()
        self._data_version = version
        self.check_tokens()
        return self.news()

    def tend_file(self) -> list[Outgoing]:
        """Call it often. If the file has been moved, deleted or replaced, the GM is told once."""
        self.campaign.database.notice_loss()
        if (lost := self.campaign.database.lost) is None or self._loss_told:
            return []
        self._loss_told = True
        logger.error("%s", self.campaign.translator().reason(lost))
        return [
            news for subscriber in tuple(self.subscribers) for news in self.warnings_for(subscriber)
        ]

    def warnings_for(self, subscriber: Subscriber) -> list[Outgoing]:
        lost = self.campaign.database.lost
        if not (lost and self._loss_told and subscriber.token.viewer.gm):
            return []
        text = self.campaign.translator(subscriber.language).reason(lost)
        return [Send([subscriber.client], rpc.notification("file_lost", {"text": text}))]

    def check_tokens(self) -> None:
        """Find the clients whose token is revoked or has ended. They hear nothing more."""
        valid = {token.id for token in self.tokens.live()}
        revoked = [
            subscriber for subscriber in tuple(self.subscribers) if subscriber.token.id not in valid
        ]
        self.subscribers.difference_update(revoked)
        self._revoked += revoked

    def news(self) -> list[Outgoing]:
        """What everyone must be told of all that has happened since the last call."""
        if any(map(_may_end_tokens, self._unsent)):
            self.check_tokens()
        news: list[Outgoing] = [
            Close(subscriber.client, rpc.CLOSE_UNAUTHORISED, "token revoked")
            for subscriber in self._revoked
        ]
        self._revoked.clear()
        while self._unsent:
            news += self._announce(self._unsent.pop(0))
        return news

    def interrupt_on_close(self, skip: Skip, now: int) -> None:
        """A watcher for skips, so that stopping the server does not wait for them."""
        if self.closing:
            raise Refused(Text("The server is stopping. Nothing was changed."))

    def _announce(self, revision: Revision) -> Iterator[Outgoing]:
        """Write the message once for each group of clients who would get the same one."""
        view, involved = view_of(self.campaign, revision), concerned(revision)
        groups: dict[tuple[bool, frozenset[str], bool, str | None], list[Client]] = {}
        for subscriber in tuple(self.subscribers):
            viewer = subscriber.token.viewer
            sight = viewer.gm, viewer.characters & involved, viewer.spectator, subscriber.language
            groups.setdefault(sight, []).append(subscriber.client)
        for (gm, owned, watches, language), clients in groups.items():
            if changed := view.changed(revision, Viewer(gm, owned, watches), language):
                yield Send(clients, rpc.notification("changed", changed))
        yield Changed(revision, view)

    def _read_data_version(self) -> int:
        return int(self.campaign.database.value("PRAGMA data_version"))


def _may_end_tokens(revision: Revision) -> bool:
    removes = not all(new for _, new in revision.images.values())
    return removes or revision.step.kind in ("import", "undo", "redo")
