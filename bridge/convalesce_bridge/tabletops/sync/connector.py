"""A card on the home page for each `Tabletop`, ours or a third party's."""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Iterator, Sequence
from typing import Literal, Protocol, cast, runtime_checkable

import attrs

from convalesce import Text
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.plugins.offers import offered_by_any
from convalesce_bridge.tabletop import Tabletop
from convalesce_bridge.tabletops.connectors import Answers, Blank, ConnectorCard, Site, Step
from convalesce_bridge.tabletops.sync import keeper, pairing
from convalesce_bridge.tabletops.sync.connection import Connection, NpcSharing
from convalesce_bridge.tabletops.sync.links import Links
from convalesce_bridge.tabletops.sync.survey import failures_as_refusals, survey
from convalesce_bridge.tabletops.sync.tokens import TokenSync
from convalesce_bridge.tabletops.sync.voice import about

_SHARING: dict[str, Text | str] = {
    "none": Text("No number"),
    "bars": Text("Hidden bars"),
    "all": Text("Hidden bars, and their log in chat"),
}


@runtime_checkable
class SignsIn(Protocol):
    """A tabletop whose address comes of a form. Any other is asked for the address itself."""

    title: str
    advice: Text
    blanks: Sequence[Blank]

    async def sign_in(self, answers: Answers) -> tuple[str, Text]:
        """The address, and what to tell the GM."""


@runtime_checkable
class Channel(Protocol):
    """A tabletop that has a chat, and no token."""

    def post_recap(self, campaign: Campaign, since: str | None) -> None: ...


class _ByAddress:
    advice = Text("The manual of this tabletop's plugin says what its address is.")
    blanks: Sequence[Blank] = (Blank("address", Text("Address")),)

    def __init__(self, title: str) -> None:
        self.title = title

    async def sign_in(self, answers: Answers) -> tuple[str, Text]:
        return answers["address"].strip(), Text("Connected.")


def cards(site: Site) -> Iterator[ConnectorCard]:
    """A plugin whose hook fails gets a card that says why."""
    tabletops, faults = offered_by_any(site.campaign, "tabletops", object)
    named = {getattr(tabletop, "name", ""): tabletop for tabletop in reversed(tabletops)}
    for name in sorted(filter(None, named)):
        yield _Desk(site, cast(Tabletop, named[name])).card()
    if faults:
        reasons = [fault.reason for fault in faults]
        yield ConnectorCard(
            name="faults", title=Text("Plugins"), state="trouble", advice=reasons, steps=()
        )


class _Desk:
    def __init__(self, site: Site, tabletop: Tabletop) -> None:
        self._campaign: Campaign = site.campaign
        self._served: Campaign = site.broadcaster.campaign
        self._undisturbed = site.undisturbed
        self._tabletop, self._name = tabletop, tabletop.name
        self._form = tabletop if isinstance(tabletop, SignsIn) else _ByAddress(tabletop.name)

    def card(self) -> ConnectorCard:
        card = functools.partial(
            ConnectorCard, name=f"tabletop {self._name}", title=self._form.title
        )
        if self._name not in Connection.all(self._campaign):
            connect = self._connecting(Text("Connect"))
            told = Text("Once it is connected, tokens follow the characters of the same name.")
            if isinstance(self._tabletop, Channel):
                told = Text("Once it is connected, the public log is posted there.")
            return card(state="off", advice=[told], steps=[connect])
        if not keeper.is_connected(self._served, self._name):
            steps = [self._connecting(Text("Connect again")), self._disconnecting()]
            if trouble := keeper.trouble_of(self._served, self._name):
                told = Text("Convalesce keeps trying. If the game has moved, connect again.")
                return card(state="trouble", advice=[trouble, told], steps=steps)
            return card(state="off", advice=[Text("Connecting…")], steps=steps)
        remarks = keeper.remarks_of(self._served, self._name)
        if isinstance(self._tabletop, Channel):
            advice = remarks or [Text("The public log is posted there.")]
            steps = [self._recapping(self._tabletop)]
        else:
            advice = [*remarks, self._who_is_linked()]
            steps = [*self._settling(), *self._linking(), self._sharing()]
        state: Literal["trouble", "connected"] = "trouble" if remarks else "connected"
        return card(state=state, advice=advice, steps=[*steps, self._disconnecting()])

    @property
    def _connection(self) -> Connection:
        return Connection.of(self._campaign, self._name)

    def _linked(self) -> dict[str, str]:
        """The name of each character who has a token, by id."""
        characters, links = self._campaign.characters, Links(self._campaign, self._name).all()
        ids = (link.character for link in links)
        return {id_: characters[id_].name for id_ in ids if id_ in characters}

    def _who_is_linked(self) -> Text:
        if names := sorted(self._linked().values()):
            return Text("Linked to a token: {names}.", names=names)
        return Text("Nobody is linked yet. Give a token the name of a character.")

    def _connecting(self, label: Text) -> Step:
        def connect(answers: Answers) -> list[Text]:
            with failures_as_refusals():
                address, told = asyncio.run(self._form.sign_in(answers))
            asyncio.run(survey(self._tabletop, address))
            Connection.make(self._campaign, self._name, address)
            return [told]

        return Step("connect", label, connect, notice=self._form.advice, blanks=self._form.blanks)

    def _disconnecting(self) -> Step:
        def disconnect(answers: Answers) -> list[Text]:
            self._undisturbed(lambda: self._connection.remove(self._campaign))
            return [Text("Disconnected.")]

        notice = Text("The game, its sign-in and its links are forgotten. Tokens stay as they are.")
        if isinstance(self._tabletop, Channel):
            notice = Text("Its address is forgotten. What was posted stays.")
        return Step("disconnect", Text("Disconnect"), disconnect, notice=notice)

    def _recapping(self, channel: Channel) -> Step:
        def post(answers: Answers) -> list[Text]:
            channel.post_recap(self._campaign, answers["since"].strip() or None)
            return [Text("The recap is posted.")]

        since = Blank("since", Text("Since (a day, a date or a duration)"), default="1d")
        return Step("recap", Text("Post a recap"), post, blanks=[since])

    def _sharing(self) -> Step:
        def share(answers: Answers) -> list[Text]:
            npcs = cast(NpcSharing, answers["npcs"])
            attrs.evolve(self._connection, npcs=npcs).save(self._campaign)
            return [Text("NPCs now get: {shared}.", shared=_SHARING[npcs])]

        label = Text("What NPCs' tokens get")
        blank = Blank("npcs", label, default=self._connection.npcs, choices=_SHARING)
        notice = Text("A player who inspects their browser may read hidden bars.")
        return Step("npcs", Text("Choose what NPCs show"), share, notice=notice, blanks=[blank])

    def _linking(self) -> Iterator[Step]:
        campaign = self._campaign

        def link(answers: Answers) -> list[Text]:
            found = asyncio.run(survey(self._tabletop, self._connection.address())).found
            token = pairing.find_token(found, answers["token"].strip())
            self._undisturbed(
                lambda: pairing.link(campaign, self._name, token, answers["character"])
            )
            self._connection.save(campaign)
            return [pairing.spell_link(campaign.characters[answers["character"]].name, token)]

        def unlink(answers: Answers) -> list[Text]:
            keys = [link.key for link in Links(campaign, self._name).of(answers["character"])]
            self._undisturbed(lambda: pairing.unlink(campaign, self._name, keys))
            self._connection.save(campaign)
            return [Text("{name} is no longer linked.", name=linked[answers["character"]])]

        if everyone := {record.id: record.name for record in campaign.characters.values()}:
            whom = Blank("character", Text("Character"), choices=everyone)
            token = Blank("token", Text("The token's name"))
            yield Step("link", Text("Link a token"), link, blanks=[whom, token])
        if linked := self._linked():
            whom = Blank("character", Text("Character"), choices=linked)
            yield Step("unlink", Text("Unlink"), unlink, blanks=[whom])

    def _settling(self) -> Iterator[Step]:
        """Offered only while some value has changed on both sides."""
        sync, names = TokenSync(self._campaign, self._connection), self._linked()
        links = Links(self._campaign, self._name).all()
        disputed = {link.key: names[link.character] for link in links if sync.conflicts(link.key)}

        def settle(answers: Answers) -> list[Text]:
            key = answers["token"]
            refusals = self._undisturbed(
                lambda: sync.settle(key, keep_ours=answers["side"] == "ours")
            )
            self._connection.save(self._campaign)
            told = [about(disputed[key], refusal) for refusal in refusals]
            return [*told, Text("Settled: {names}.", names=[disputed[key]])]

        if disputed:
            sides = {"ours": Text("Convalesce's"), "theirs": Text("The token's")}
            blanks = [
                Blank("token", Text("Character"), default=next(iter(disputed)), choices=disputed),
                Blank("side", Text("Whose values stay"), choices=sides),
            ]
            yield Step("settle", Text("Settle"), settle, blanks=blanks)
