"""A client, as the methods that it calls see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from convalesce import Text
from convalesce.api.fields import Json
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.session import limits, rpc
from convalesce_bridge.session.allowance import Allowance
from convalesce_bridge.session.broadcaster import Broadcaster, Subscriber
from convalesce_bridge.session.messages import Send
from convalesce_bridge.session.view import reply_of, view_of


class SocketCaller:
    """Third parties' methods are promised only what `Caller` has."""

    def __init__(self, broadcaster: Broadcaster, subscriber: Subscriber) -> None:
        self.broadcaster = broadcaster
        self.subscriber = subscriber
        self.on_close: list[Callable[[], Iterable[Send]]] = []
        self._rate = limits.GM_MESSAGES_PER_SECOND if self.gm else limits.PLAYER_MESSAGES_PER_SECOND
        self._messages = Allowance(self._rate * limits.BURST_SECONDS, limits.BURST_SECONDS)

    @property
    def campaign(self) -> Campaign:
        return self.broadcaster.campaign

    @property
    def viewer(self) -> Viewer:
        return self.subscriber.token.viewer

    @property
    def gm(self) -> bool:
        return self.viewer.gm

    @property
    def language(self) -> str | None:
        return self.subscriber.language

    @property
    def say(self) -> Translator:
        return self.campaign.translator(self.language)

    def count_message(self) -> None:
        if self._messages.is_spent:
            reason = Text(
                "One connection may send {limit} messages a second. Wait a moment.",
                limit=self._rate,
            )
            raise rpc.ProtocolError(rpc.TOO_MANY, reason)
        self._messages.take(1)

    def show(self) -> dict[str, Json]:
        view = view_of(self.campaign)
        shown = view.show(self.viewer, self.language) | view.missed(self.viewer, self.language)
        role = "gm" if self.gm else "spectator" if self.viewer.spectator else "player"
        return shown | {"campaign": self.broadcaster.name, "role": role}

    def command(self, name: str, args: Mapping[str, Json]) -> dict[str, Json]:
        return reply_of(self.campaign, self.run(name, args), self.viewer, self.language)

    def run(
        self,
        name: str,
        args: Mapping[str, Json],
        also_save: Callable[[Receipt], None] | None = None,
    ) -> Receipt:
        """Play a command. What a player's adds to the file comes out of their allowance."""
        campaign, watcher = self.campaign, self.broadcaster.interrupt_on_close
        if self.gm:
            return campaign.run(name, args, watcher=watcher, also_save=also_save)
        space, size = self.broadcaster.file_space[self.subscriber.token.id], _file_size(campaign)

        def save_if_allowed(receipt: Receipt) -> None:
            if also_save:
                also_save(receipt)
            if not (receipt.saved or also_save) or (name == "answer" and _was_owed(receipt)):
                return
            if space.is_spent:
                reason = Text(
                    "A player may add {size} MB a day to the campaign. Wait, or ask the GM.",
                    size=limits.PLAYER_BYTES_PER_DAY >> 20,
                )
                raise rpc.ProtocolError(rpc.TOO_MANY, reason)
            space.take(_file_size(campaign) - size)

        return campaign.run(name, args, self.viewer, watcher=watcher, also_save=save_if_allowed)

    def notification(self, name: str, params: Json) -> Send:
        return Send([self.subscriber.client], rpc.notification(name, params))


def _file_size(campaign: Campaign) -> int:
    database = campaign.database
    return int(database.value("PRAGMA page_count") * database.value("PRAGMA page_size"))


def _was_owed(answer: Receipt) -> bool:
    """Whether the rules had asked for it. The clock waits for such an answer, so it is free."""
    if answer.saved is None:
        return False
    before, after = answer.saved.before.world.waiting, answer.saved.after.world.waiting
    return any(not event.by_choice and event not in after for event in before)
