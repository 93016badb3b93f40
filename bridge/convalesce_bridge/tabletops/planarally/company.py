"""Who is in the game and where, and so where the bot should be. No I/O."""

from __future__ import annotations

from collections import Counter

from convalesce.api.fields import Json
from convalesce_bridge.tabletops.planarally.game import Game

_PLAYER, _DM = 0, 1


class Company:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._members: dict[str, Json] = {}
        self._clients: dict[str, int] = {}
        """By each open page, the id of its member."""
        self._chosen: int | None = None

    @property
    def bot_name(self) -> str:
        """As the server spells it: signing in ignores case, and moving a player does not."""
        return str(self._bot["name"])

    @property
    def has_twin(self) -> bool:
        """Whether the bot's account is connected twice, as when `status` runs beside a server."""
        return list(self._clients.values()).count(self._bot["id"]) > 1

    @property
    def bot_location(self) -> int:
        return int(self._bot["location"])

    @property
    def unheard(self) -> set[int]:
        """The locations where someone is, and the bot is not."""
        return {member["location"] for member in self._present()} - {self.bot_location}

    @property
    def to_visit(self) -> set[int]:
        """Only a DM may change location."""
        return self.unheard if self.is_dm(self._game.account) else set()

    def is_dm(self, name: str) -> bool:
        return name.lower() in self._members and self._members[name.lower()]["role"] == _DM

    def take_roll(self, entries: Json) -> None:
        self._members = {entry["core"]["name"].lower(): entry["core"] for entry in entries}
        self._clients = {
            client["client"]: entry["core"]["id"]
            for entry in entries
            for client in entry.get("clients") or ()
        }

    def may_have_moved(self, event: str, payload: Json) -> bool:
        """Nothing says that someone has changed location, but their page then sends its view."""
        if not self._members:
            return False
        match event:
            case "Client.Connected":
                member = self._clients[payload["client"]] = payload["player"]
            case "Client.Disconnected":
                member = self._clients.pop(payload["client"], None)
            case "Client.Viewport.Set":
                member = self._clients.get(payload["client"])
            case _:
                return False
        return member not in (None, self._bot["id"])

    def next_move(self) -> int | None:
        """Where to go, once for each move of the others: the GM may put the bot elsewhere."""
        if not self.is_dm(self._game.account):
            return None
        chosen, self._chosen = self._chosen, self._where_the_play_is()
        return None if self._chosen in (chosen, self._bot["location"]) else self._chosen

    def _where_the_play_is(self) -> int:
        """With the GM, unless they have left every player behind to look at another map."""
        gms = int(self._members[self._game.creator.lower()]["location"])
        crowds = Counter[int](m["location"] for m in self._present() if m["role"] == _PLAYER)
        return gms if gms in crowds or not crowds else crowds.most_common(1)[0][0]

    def _present(self) -> list[Json]:
        ids = set(self._clients.values()) - {self._bot["id"]}
        return [member for member in self._members.values() if member["id"] in ids]

    @property
    def _bot(self) -> Json:
        return self._members[self._game.account.lower()]
