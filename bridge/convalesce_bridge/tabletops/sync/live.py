"""Keeping a served campaign and one open tabletop in step."""

from __future__ import annotations

import asyncio
import functools
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeAlias, TypeVar

from attrs import evolve

from convalesce import Badge, Refused, Text
from convalesce.state.records import Record
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.store.errors import StorageError
from convalesce_bridge.campaign.store.journal import Revision
from convalesce_bridge.session.view import View
from convalesce_bridge.tabletop import Token, Wire
from convalesce_bridge.tabletops.sync import pairing
from convalesce_bridge.tabletops.sync.connection import Connection
from convalesce_bridge.tabletops.sync.fight import Fight
from convalesce_bridge.tabletops.sync.narration import narrate
from convalesce_bridge.tabletops.sync.strays import Strays
from convalesce_bridge.tabletops.sync.tokens import TokenSync, Writing
from convalesce_bridge.tabletops.sync.tracker import Order
from convalesce_bridge.tabletops.sync.voice import Remark, Voice, about

Job: TypeAlias = Callable[[], Awaitable[None]]
T = TypeVar("T")


class CampaignHost(Protocol):
    """What serves a campaign."""

    name: str
    campaign: Campaign
    listeners: list[Callable[[Revision, View], None]]

    async def run(self, work: Callable[[], T]) -> T:
        """Do some work on the campaign, while nothing else does."""


class LiveSync:
    """The `Reports` of one connection, and the work that follows from them.

    Reports are played in order, and a token is written only when none is waiting. Otherwise a
    write could wipe out an edit that we have heard of and not yet played.
    """

    def __init__(
        self, host: CampaignHost, connection: Connection, log: Callable[[Text], None]
    ) -> None:
        self._host = host
        self._campaign = host.campaign
        self._connection = connection
        self._jobs: deque[Job] = deque()
        self._has_work = asyncio.Event()
        self._tokens: dict[str, Token] = {}
        self._linked: dict[str, Record] = {}
        self._stale: dict[str, None] = {}
        """The keys of the tokens to look at again, as an ordered set."""
        self._badges: dict[str, Sequence[Badge]] = {}
        """Those last written to each token. Unlike its gauges, they are not read back."""
        self._warnings: dict[str, Sequence[Badge]] = {}
        """Those to write to tokens that are not linked."""
        self._fight = Fight(host.campaign, connection.tabletop)
        self.voice = Voice(host.campaign, log)
        self.voice.speaks_of_npcs = connection.npcs == "all"
        self._last_round: tuple[str, int] | None = None
        self._last_order: Order | None = None

    def tokens(self, tokens: Iterable[Token]) -> None:
        self.voice.let_notices_lapse()
        self._queue(self._take_tokens, {token.key: token for token in tokens})

    def edited(self, before: Token, after: Token) -> None:
        self._queue(self._take_edit, before, after)

    def combat(self, *, started: bool) -> None:
        self._queue(self._play, lambda: self._fight.combat(started=started))

    def round(self, combat: str, number: int, *, first: bool = False) -> None:
        self._last_round = combat, number
        self._queue(self._play, lambda: self._fight.round(combat, number, first=first))

    def order(self, numbers: Mapping[str, int | None], acting: str | None) -> None:
        self._last_order = Order(dict(numbers), acting)
        self._queue(self._follow_order, self._last_order)

    def notice(self, text: Text, *, aloud: bool = True) -> None:
        self.voice.announce(text, aloud=aloud)
        self._has_work.set()

    def reconfigure(self, connection: Connection) -> None:
        """A terminal has changed a setting or a link."""
        self._connection = connection
        self.voice.speaks_of_npcs = connection.npcs == "all"
        self._queue(self._pair)

    async def run(self, wire: Wire) -> None:
        """Work until cancelled, or until the wire fails."""
        self._host.listeners.append(self._follow)
        try:
            while True:
                if self._jobs:
                    await self._jobs.popleft()()
                elif self._stale:
                    await self._refresh(next(iter(self._stale)), wire)
                elif self._warnings:
                    await self._warn(*self._warnings.popitem(), wire)
                elif self.voice.chat:
                    await wire.say(self.voice.chat.popleft())
                else:
                    self._has_work.clear()
                    await self._has_work.wait()
                await asyncio.sleep(0)  # A free lock does not yield, and other campaigns wait.
        finally:
            self._host.listeners.remove(self._follow)

    def _queue(self, job: Callable[..., Awaitable[None]], *args: object) -> None:
        self._jobs.append(functools.partial(job, *args))
        self._has_work.set()

    def _follow(self, revision: Revision, view: View) -> None:
        images = revision.images
        if revision.changes_the_rules or any(
            _identity(a) != _identity(b) for a, b in images.values()
        ):
            self._queue(self._pair)
        self._stale |= {key: None for key, record in self._linked.items() if record.id in images}
        if revision.before.world.time != revision.after.world.time:
            timed = (key for key, shown in self._badges.items() if any(b.until for b in shown))
            self._stale |= {key: None for key in timed if key in self._linked}
        if (
            self._last_round
            and revision.before.world.holds_the_clock
            and not revision.after.world.holds_the_clock
        ):
            self.round(*self._last_round)  # Turns that waited for a roll can now end.
            self._follow_order_again()
        records = self._campaign.characters
        subjects = {entry.character or "" for entry in revision.entries} | images.keys()
        npc_ids = {id_ for id_ in subjects if id_ in records and records[id_].npc}
        if lines := narrate(revision, view, self._connection.npcs, npc_ids):
            self.voice.chat.append(lines)
        self._has_work.set()

    async def _take_tokens(self, tokens: dict[str, Token]) -> None:
        self.voice.drop(*(f"stray {key}" for key in self._tokens.keys() - tokens.keys()))
        self._tokens = tokens
        self._badges = {key: badges for key, badges in self._badges.items() if key in tokens}
        await self._pair()

    async def _pair(self) -> None:
        tabletop = self._connection.tabletop

        def work() -> list[pairing.Pair]:
            pairing.hand_over(self._campaign, tabletop, self._tokens.values())
            pairs = pairing.pair_up(self._campaign, tabletop, self._tokens.values())
            for pair in pairs:
                if pair.new:
                    pairing.link(self._campaign, tabletop, pair.token, pair.character.id)
            return pairs

        pairs = await self._host.run(work)
        for pair in pairs:
            if pair.new:
                self.voice.log(pairing.spell_link(pair.character.name, pair.token))
        linked = {pair.token.key: pair.character for pair in pairs if not pair.doubt}
        for key in linked.keys() ^ self._linked.keys():
            self.voice.drop(f"token {key}", f"obstacle {key}", f"stray {key}")
        self._linked = linked
        self._stale = dict.fromkeys(self._linked)
        self._warnings = await self._host.run(
            lambda: self._strays().warnings(self._tokens.values(), pairs)
        )
        doubts = [Remark(p.doubt, p.character.npc, lasting=True) for p in pairs if p.doubt]
        self.voice.tell("names", doubts)
        if any(pair.new for pair in pairs):
            self._follow_order_again()

    def _follow_order_again(self) -> None:
        if self._last_order:
            self._queue(self._follow_order, self._last_order)

    async def _follow_order(self, order: Order) -> None:
        try:
            await self._host.run(lambda: self._fight.order(order))
        except StorageError:
            raise
        except Refused as refusal:
            self.voice.tell("order", [Remark(refusal.reason, about_npc=True, lasting=True)])
        else:
            self.voice.drop("order")

    async def _take_edit(self, before: Token, after: Token) -> None:
        self._tokens[after.key] = after
        if after.key in self._linked:
            self._stale[after.key] = None
            self.voice.tell(
                "edits", await self._host.run(lambda: self._sync().take_edit(before, after))
            )
        elif remark := await self._host.run(lambda: self._strays().remark_on_edit(before, after)):
            self.voice.tell(f"stray {after.key}", [remark])

    async def _warn(self, key: str, badges: Sequence[Badge], wire: Wire) -> None:
        written = await wire.show(evolve(self._tokens[key], gauges=()), badges)
        if written and not written.obstacle:
            await self._host.run(lambda: self._strays().note(key, warned=bool(badges)))

    async def _refresh(self, key: str, wire: Wire) -> None:
        del self._stale[key]
        token = self._tokens[key]
        if token.obstacle:
            self._tell_obstacle(token)
            return
        writing, remarks = await self._host.run(lambda: self._sync().reconcile(token))
        self.voice.tell(f"token {key}", remarks)
        if writing is None or not (writing.changes or writing.badges != self._badges.get(key)):
            self._tell_obstacle(token)
        elif self._jobs:
            self._stale[key] = None
        elif written := await wire.show(writing.token, writing.badges):
            self._queue(self._confirm, writing, written)

    async def _confirm(self, writing: Writing, written: Token) -> None:
        if written.key not in self._linked:
            return
        self._tell_obstacle(written)
        if not written.obstacle:
            self._tokens[written.key], self._badges[written.key] = written, writing.badges
            await self._host.run(lambda: self._sync().confirm(writing, written))

    async def _play(self, work: Callable[[], object]) -> None:
        try:
            await self._host.run(work)
        except StorageError:
            raise
        except Refused as refusal:
            reason = Remark(refusal.reason, about_npc=True, lasting=True)  # It may name one.
            told = Text("The turn cannot end yet. The GM can see why in Convalesce.")
            self.voice.tell("turns", [Remark(told, lasting=True), reason])
        else:
            self.voice.drop("turns")

    def _sync(self) -> TokenSync:
        return TokenSync(self._campaign, self._connection)

    def _strays(self) -> Strays:
        return Strays(self._campaign, self._connection)

    def _tell_obstacle(self, token: Token) -> None:
        record = self._linked[token.key]
        told = [about(record.name, token.obstacle)] if token.obstacle else []
        remarks = [Remark(text, record.npc, lasting=True) for text in told]
        self.voice.tell(f"obstacle {token.key}", remarks)


def _identity(record: Record | None) -> tuple[str, bool] | None:
    """What pairing depends on."""
    return (record.name, record.npc) if record else None
