"""The location that the bot is in, kept up to date from the server's events. No I/O."""

from __future__ import annotations

from collections.abc import Iterable

from convalesce import Text
from convalesce.campaign import Json
from convalesce_bridge.tabletop import Reports, Token
from convalesce_bridge.tabletops.planarally import shapes
from convalesce_bridge.tabletops.planarally.game import Game
from convalesce_bridge.tabletops.planarally.initiative import Initiative
from convalesce_bridge.tabletops.planarally.shapes import Shape

_DM = 1
# What walls and drawings are called, and what a player gets for a hidden name.
_NO_NAME = {"", "?", "unknown shape"}
_EDITS = {shapes.CREATE_TRACKER, shapes.UPDATE_TRACKER, shapes.REMOVE_TRACKER, shapes.SET_DEFEATED}
_RARE_CHANGES = ("Shape.Owner.", "Shape.Options.Tracker.Move", "Player.Role.", "Room.Info.Players.")


class Board:
    def __init__(self, game: Game, reports: Reports) -> None:
        self._game = game
        self._reports = reports
        self._initiative = Initiative(reports)
        self._players: dict[str, Json] = {}
        self._gm_clients: set[str] = set()
        self._arriving: dict[str, Shape] | None = None
        self.shapes: dict[str, Shape] = {}
        self.loads = 0
        """How many times the location has been loaded whole."""
        self.edits = 0
        """How many edits by others have been heard."""
        self.outdated = False
        """Whether something may have changed that only loading again will tell."""

    @property
    def location_to_follow(self) -> int | None:
        """Where the GM is, if that is elsewhere and the bot is allowed to go there."""
        bot, gm = self._player(self._game.account), self._player(self._game.creator)
        elsewhere = self._is_dm(self._game.account) and gm["location"] != bot["location"]
        return int(gm["location"]) if elsewhere else None

    @property
    def bot_name(self) -> str:
        """As the server spells it: signing in ignores case, and moving a player does not."""
        return str(self._player(self._game.account)["name"])

    def hear(self, event: str, payload: Json) -> None:
        if event in _EDITS:
            self._edit(event, payload)
        elif event.startswith("Initiative."):
            self._initiative.hear(event, payload)
        elif event.startswith(_RARE_CHANGES):
            self.outdated = True
        elif event.startswith("Shape"):
            self._rearrange(event, payload)
        elif event.startswith("Client."):
            self._watch_gm(event, payload)
        else:
            self._load(event, payload)

    def replace(self, shape: Shape) -> None:
        """Take in a shape as the server has it, unless it has left."""
        for known in self._copies():
            if shape["uuid"] in known:
                known[shape["uuid"]] = shapes.trim(shape)

    def token(self, key: str) -> Token | None:
        if (shape := self.shapes.get(key)) is None:
            return None
        account = self._game.account.lower()
        editors = {name.lower() for name in shape["editors"] if not self._is_dm(name)}
        allowed = self._is_dm(account) or shape["anyone_edits"] or account in editors
        return Token(
            key=key,
            name=shape["name"],
            gauges=shapes.gauges_of(shape),
            defeated=shape["is_defeated"],
            players_edit=shape["anyone_edits"] or bool(editors - {account}),
            obstacle=None if allowed else self.lack_of_rights(),
        )

    def lack_of_rights(self) -> Text:
        return Text(
            "{account} may not edit this token. Make it a DM (DM Settings, Admin), or give it "
            "edit access (the token's properties, Access).",
            account=self._game.account,
        )

    def _load(self, event: str, payload: Json) -> None:
        match event:
            case "CLEAR" | "PARTIAL-CLEAR":
                self._arriving, self.outdated = {}, False
            case "Players.Info.Set":
                self._players = {entry["core"]["name"].lower(): entry for entry in payload}
                clients = self._players[self._game.creator.lower()].get("clients") or ()
                self._gm_clients = {client["client"] for client in clients}
            case "Location.Set":
                self._initiative.begin_load(f"{self._game.server} {payload['id']}")
            case "Board.Floor.Set" if self._arriving is not None:
                found = (shape for layer in payload["layers"] for shape in layer["shapes"])
                self._arriving |= {shape["uuid"]: shapes.trim(shape) for shape in found}
            case "Location.Loaded" if self._arriving is not None:
                self.shapes, self._arriving = self._arriving, None
                self.loads += 1
                self._report_tokens()
                self._initiative.end_load()
                self._ask_for_promotion()

    def _ask_for_promotion(self) -> None:
        if not self._is_dm(self._game.account):
            told = Text(
                "{account} is only a player: it cannot follow the GM, and moves only the tokens "
                "that it may edit. In PlanarAlly, open DM Settings, Admin, and set its role to DM.",
                account=self._game.account,
            )
            self._reports.notice(told)

    def _watch_gm(self, event: str, payload: Json) -> None:
        """Nothing says that the GM has changed location, but their browser then sends its view."""
        if event == "Client.Connected" and self._players:
            if payload["player"] == self._player(self._game.creator)["id"]:
                self._gm_clients.add(payload["client"])
        elif event == "Client.Viewport.Set" and payload["client"] in self._gm_clients:
            self.outdated = True

    def _edit(self, event: str, payload: Json) -> None:
        key = payload["shape"]
        before = self.token(key)
        self.edits += 1
        for known in self._copies():
            if key in known:
                shapes.apply(known[key], event, payload)
        if before and (after := self.token(key)) and _is_token(self.shapes[key]):
            self._reports.edited(before, after)

    def _rearrange(self, event: str, payload: Json) -> None:
        """Follow shapes that come, go or are renamed."""
        changed: dict[str, Shape | None]
        match event, payload:
            case "Shape.Add" | "Shape.Set", {"shape": shape} if not payload.get("temporary"):
                changed = {shape["uuid"]: shapes.trim(shape)}
            case "Shapes.Add", _:
                changed = {entry["shape"]["uuid"]: shapes.trim(entry["shape"]) for entry in payload}
            case "Shapes.Remove", _:
                changed = dict.fromkeys(payload)
            case "Shape.Options.Name.Set", {"shape": key, "value": name} if key in self.shapes:
                changed = {key: self.shapes[key] | {"name": name}}
            case _:
                return
        matters = any(map(_is_token, [*changed.values(), *map(self.shapes.get, changed)]))
        for known in self._copies():
            for key, new in changed.items():
                if new:
                    known[key] = new
                else:
                    known.pop(key, None)
        if matters:
            self._report_tokens()

    def _report_tokens(self) -> None:
        named = (key for key, shape in self.shapes.items() if _is_token(shape))
        self._reports.tokens([token for key in named if (token := self.token(key))])

    def _copies(self) -> Iterable[dict[str, Shape]]:
        """Events go on while the location loads, and belong in the old board and the new."""
        return [self.shapes] if self._arriving is None else [self.shapes, self._arriving]

    def _player(self, name: str) -> Json:
        return self._players[name.lower()]["core"]

    def _is_dm(self, name: str) -> bool:
        return name.lower() in self._players and self._player(name)["role"] == _DM


def _is_token(shape: Shape | None) -> bool:
    return shape is not None and shape["name"].lower() not in _NO_NAME
