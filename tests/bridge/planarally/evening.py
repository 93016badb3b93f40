"""A campaign, its server and a PlanarAlly game, for one scenario."""

import asyncio
import contextlib
import json
import os
from pathlib import Path

from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.plugins.discovery import discover
from convalesce_bridge.server.access import Access
from convalesce_bridge.server.app import serving
from convalesce_bridge.session.view import view_of
from convalesce_bridge.tabletops.planarally.game import Invitation
from convalesce_bridge.tabletops.planarally.web import join
from convalesce_bridge.tabletops.sync import Links
from convalesce_bridge.tabletops.sync.connection import Connection
from tests.bridge.planarally.people import PASSWORD, eventually, fresh_name

UNTOUCHED = {"Stress": (0, 0)}
"""The trackers of a token as the GM puts it down."""
ANA = {"Health": (12, 12)} | UNTOUCHED


def kept_files():
    """What lies in the user's configuration folder, but for the server's own lock."""
    found = Path(os.environ["CONVALESCE_CONFIG"]).rglob("*")
    return [path for path in found if path.is_file() and path.parent.name != "served"]


class Evening:
    """`campaign` is opened apart from the server's, as a terminal's would be."""

    def __init__(self, gm, terminal):
        self.gm, self.terminal = gm, terminal
        self.bot = fresh_name("bot")
        self.path = terminal.folder / "game.campaign"
        self._serving = contextlib.AsyncExitStack()
        self.campaign = self.served = None

    def new(self, preset="d100", language="en", plugins=()):
        installed = discover(plugins)
        self.campaign = Campaign.create(
            self.path, installed, installed.presets[preset], seed=1, language=language
        )

    def add(self, name, **fields):
        self.run("add", name=name, **{"health": 12, "physique": 50} | fields)

    def run(self, command, *characters, **args):
        self.campaign.run(command, args | ({"characters": list(characters)} if characters else {}))

    async def type(self, *words, **settings):
        return await asyncio.to_thread(self.terminal.run, "planarally", *words, **settings)

    async def status(self):
        return json.loads((await self.type("status", "--json")).stdout)

    async def connect(self, url=None, *, dm=True):
        game, _ = await join(Invitation.parse(self.gm.invitation(url)), self.bot, PASSWORD)
        Connection.make(self.campaign, "planarally", game.address())
        if dm:
            await self.gm.promote(self.bot)

    async def serve(self):
        self.served = self._serving.enter_context(Campaign.open(self.path, self.campaign.installed))
        await self._serving.enter_async_context(serving([self.served], Access(port=0)))

    async def stop(self):
        await self._serving.aclose()

    async def close(self):
        await self.stop()
        if self.campaign:
            self.campaign.close()

    async def begin(self, url=None, **token_fields):
        """The usual start: Ana is in the campaign and on the map, in sync. Returns her token."""
        self.new()
        self.add("Ana")
        token = await self.gm.place("Ana", **token_fields)
        await self.connect(url)
        await self.serve()
        await self.shows(token, ANA)
        return token

    async def shows(self, token, bars):
        """Wait until a token has exactly these bars, and the bot knows it."""
        await eventually(lambda: self.gm.bars(token), bars)
        await eventually(lambda: self._is_settled(token))

    async def shows_health(self, token, value, label="Health"):
        async def health():
            return (await self.gm.bars(token)).get(label, [None])[0]

        await eventually(health, value)
        await eventually(lambda: self._is_settled(token))

    async def has(self, name, **facts):
        await eventually(lambda: {fact: self.facts(name)[fact] for fact in facts}, facts)

    def facts(self, name):
        return next(card for card in self.show()["characters"] if card["name"] == name)["facts"]

    def show(self):
        self.campaign.catch_up()
        return view_of(self.campaign).show(GM)

    def is_writing(self, token):
        return bool(Links(self.campaign, "planarally").get(token).offered)

    def _is_settled(self, token):
        """A private bar that has no tracker stays on offer, and was never agreed."""
        link = Links(self.campaign, "planarally").get(token)
        return bool(
            link and link.agreed and link.offered.keys().isdisjoint({"health", *link.agreed})
        )
