"""A GM and two players who act in any order, through sessions with no socket."""

import json
import random

from convalesce import Refused
from convalesce.views.viewer import GM, SPECTATOR, Viewer
from convalesce_bridge.authoring.games import Move, Player
from convalesce_bridge.session.broadcaster import Broadcaster
from convalesce_bridge.session.catalogue import offered_fields
from convalesce_bridge.session.messages import Changed, Send
from convalesce_bridge.tabletops.sync.narration import narrate
from tests.bridge.sessions import Client
from tests.soak import SOAK
from tests.support import built_in, campaign_with

PRESETS = sorted(built_in().presets)
SEEDS = range(3 if SOAK else 1)
PLAYERS = {"Ana": Viewer(characters=frozenset(["c1"])), "Bo": Viewer(characters=frozenset(["c2"]))}
AUDIENCE = PLAYERS | {"spectator": SPECTATOR}

_ON_D100 = {"health": 14, "physique": 50, "sanity": 60, "first_aid": 60, "fear": 40}
_ON_THE_LADDER = {"nature": "vampire", "generation": 8}
# These would take the two players from the table.
_LEFT_OUT = ("remove", "rename", "plugins")


def seated(preset, seed):
    """Ana rolls her own dice, Bo's are rolled for him, and Cy is an NPC."""
    campaign = campaign_with(preset, seed=seed)
    taken = campaign.rules.added_fields("add")
    sheets = [
        {name: value for name, value in sheet.items() if name in taken}
        for sheet in (_ON_D100, _ON_THE_LADDER)
        if next(iter(sheet)) in taken
    ]
    for name, sheet in ("Ana", sheets[-1]), ("Bo", sheets[0]), ("Cy", sheets[0]):
        campaign.run("add", {"name": name, "npc": name == "Cy", **sheet})
    campaign.run("set", {"characters": ["Ana"], "rolls": "table"})
    return campaign


class Table(Player):
    def __init__(self, seed):
        super().__init__(seed)
        self.random = random.Random(seed)

    def next_turn(self, campaign):
        """Who acts, and their move. The GM is None."""
        name = self.random.choice([None, None, *PLAYERS])
        if name is None:
            # Otherwise the GM would do nothing but add characters, and this table's are fixed.
            if len(idle := [each for each in campaign.characters.values() if not each.active]) > 1:
                if idle[0].dead:
                    return None, Move("revive", {"character": idle[0].name})
                return None, Move("unshelve", {"characters": [idle[0].name]})
            while (move := self.next_move(campaign)).name in _LEFT_OUT or "npc" in move.args:
                pass
            return None, move
        (own,) = PLAYERS[name].characters
        if any(question.character == own for question in campaign.world.questions):
            return name, Move("answer", {"character": name, "auto": True})
        rules = campaign.rules
        open_to_them = [each for each in rules.commands if rules.is_open_to_players(each)]
        move = self._any(campaign, self.random.choice(open_to_them))
        who = {
            "character": name,
            "characters": [name],
            **({"by": name} if move.name == "treat" else {}),
        }
        fields = {
            field.name: field for _, field in offered_fields(campaign.sandbox().table, move.name)
        }
        args = {key: value for key, value in move.args.items() if not fields[key].gm_only}
        return name, Move(move.name, args | {key: who[key] for key in who if key in fields})


def attempt(campaign, who, move):
    """The receipt, or None for a refusal."""
    try:
        return campaign.run(move.name, move.args, PLAYERS.get(who, GM))
    except Refused as refusal:
        if type(refusal).__name__ == "PluginFault":
            raise
        return None


class Phones:
    """All that each player, and a spectator, is sent. `webhook` has what Discord would be."""

    def __init__(self, campaign):
        self.broadcaster = Broadcaster("game", campaign)
        self.clients = {name: Client(self.broadcaster, viewer) for name, viewer in AUDIENCE.items()}
        self.received = {name: [] for name in AUDIENCE}
        self.webhook = []

    def listen(self):
        for message in self.broadcaster.news():
            if isinstance(message, Changed):
                self.webhook += narrate(message.revision, message.view, "none", set())
            for name, client in self.clients.items():
                if isinstance(message, Send) and client in message.clients:
                    self.received[name].append(json.loads(message.text)["params"])
