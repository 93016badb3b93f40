"""A client, as the methods that it calls see it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from convalesce.campaign import Campaign, Json, Translator, Viewer
from convalesce_bridge.session import rpc
from convalesce_bridge.session.hub import Hub, Member
from convalesce_bridge.session.messages import Send


class Guest:
    """Third parties' methods are promised only what `Caller` has."""

    def __init__(self, hub: Hub, member: Member) -> None:
        self.hub = hub
        self.member = member
        self.on_close: list[Callable[[], Iterable[Send]]] = []

    @property
    def campaign(self) -> Campaign:
        return self.hub.campaign

    @property
    def viewer(self) -> Viewer:
        return self.member.token.viewer

    @property
    def gm(self) -> bool:
        return self.viewer.gm

    @property
    def language(self) -> str | None:
        return self.member.language

    @property
    def say(self) -> Translator:
        return self.campaign.translator(self.language)

    def show(self) -> dict[str, Json]:
        shown = self.campaign.view().show(self.viewer, self.language)
        return shown | {"campaign": self.hub.name, "role": "gm" if self.gm else "player"}

    def command(self, name: str, args: Mapping[str, Json]) -> dict[str, Json]:
        receipt = self.campaign.run(name, args, self.viewer, watcher=self.hub.interrupt_on_close)
        return self.campaign.reply(receipt, self.viewer, self.language)

    def notification(self, name: str, params: Json) -> Send:
        return Send([self.member.client], rpc.notification(name, params))
