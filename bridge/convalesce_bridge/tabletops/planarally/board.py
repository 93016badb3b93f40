"""The location that the bot is in, kept up to date from the server's events. No I/O."""

from __future__ import annotations

from collections.abc import Iterable

from convalesce import Text
from convalesce.api.fields import Json
from convalesce_bridge.tabletop import Reports, Token
from convalesce_bridge.tabletops.planarally import shapes
from convalesce_bridge.tabletops.planarally.company import Company
from convalesce_bridge.tabletops.planarally.game import Game
from convalesce_bridge.tabletops.planarally.initiative import Initiative
from convalesce_bridge.tabletops.planarally.shapes import Shape
from convalesce_bridge.tabletops.planarally.stage import Stage
from convalesce_bridge.tabletops.planarally.wastebasket import Wastebasket

_RARE_CHANGES = ("Shape.Owner.", "Player.Role.", "Room.Info.Players.")
_RESHAPINGS = ("Shape.Options.Name.Set", "Shape.Options.Tracker.Move", "ToggleComposite.Variants.")


class Board:
    def __init__(self, game: Game, reports: Reports) -> None:
        self._game = game
        self._reports = reports
        self._initiative = Initiative(reports, lambda key: self.stage.face_of(key))
        self._wastebasket = Wastebasket()
        self._arriving: Stage | None = None
        self.stage = Stage()
        self.company = Company(game)
        self.loads = 0
        """How many times the location has been loaded whole."""
        self.edits = 0
        """How many edits by others have been heard."""
        self.outdated = False
        """Whether something may have changed that only loading again will tell."""
        self.defaced: set[str] = set()
        """The keys of the tokens on which someone has edited a badge."""

    def hear(self, event: str, payload: Json) -> None:
        if event in shapes.EDITS:
            self._edit(event, payload)
        elif event.startswith("Initiative."):
            self._initiative.hear(event, payload)
        elif event.startswith(_RARE_CHANGES):
            self.outdated = True
        elif event.startswith(_RESHAPINGS):
            self._follow(event, payload)
            self._report_tokens()
            if event == "ToggleComposite.Variants.Active.Set":
                self._initiative.report_order()
        elif event.startswith("Shape"):
            self._rearrange(event, payload)
        elif event.startswith("Client."):
            self.outdated |= self.company.may_have_moved(event, payload)
        else:
            self._load(event, payload)

    def replace(self, shape: Shape) -> None:
        """Take in a shape as the server has it, unless it has left."""
        for stage in self._copies():
            if shape["uuid"] in stage.shapes:
                stage.put(shape)

    def token(self, key: str) -> Token | None:
        if (shape := self.stage.token(key)) is None:
            return None
        account, is_dm = self._game.account.lower(), self.company.is_dm
        editors = {name.lower() for name in shape["editors"] if not is_dm(name)}
        allowed = is_dm(account) or shape["anyone_edits"] or account in editors
        return Token(
            key=key,
            name=shape["name"],
            gauges=shapes.gauges_of(shape),
            defeated=shape["is_defeated"],
            players_edit=shape["anyone_edits"] or bool(editors - {account}),
            obstacle=None if allowed else self.lack_of_rights(),
            formerly=(*shape["variants"], *self._wastebasket.keys_before(key)),
        )

    @property
    def in_a_fight(self) -> bool:
        return self._initiative.active

    def tell_of_split(self) -> None:
        if self.company.unheard:
            told = Text(
                "{account} hears one location at a time, and stays with the players. It looks in "
                "on the others every few seconds, except while the initiative runs.",
                account=self._game.account,
            )
            self._reports.notice(told)

    def lack_of_rights(self) -> Text:
        return Text(
            "{account} may not edit this token. Make it a DM (DM Settings, Admin), or give it "
            "edit access (the token's properties, Access).",
            account=self._game.account,
        )

    def _load(self, event: str, payload: Json) -> None:
        match event:
            case "CLEAR" | "PARTIAL-CLEAR":
                overlapping = self._arriving is not None  # The GM has moved the bot meanwhile.
                self.outdated = overlapping or (self.outdated and event != "CLEAR")
                self._arriving = Stage()
            case "Players.Info.Set":
                self.company.take_roll(payload)
            case "Location.Set":
                self._initiative.begin_load(f"{self._game.server} {payload['id']}", payload["name"])
            case "Board.Floor.Set" if self._arriving is not None:
                for layer in payload["layers"]:
                    for shape in layer["shapes"]:
                        self._arriving.put(shape)
            case "Location.Loaded" if self._arriving is not None:
                self.stage, self._arriving = self._arriving, None
                self.loads += 1
                self._report_tokens()
                self._initiative.end_load()
                self._ask_for_promotion()
                self._tell_of_unread()

    def _ask_for_promotion(self) -> None:
        if not self.company.is_dm(self._game.account):
            told = Text(
                "{account} is only a player: it cannot follow the GM, and moves only the tokens "
                "that it may edit. In PlanarAlly, open DM Settings, Admin, and set its role to DM.",
                account=self._game.account,
            )
            self._reports.notice(told)

    def _edit(self, event: str, payload: Json) -> None:
        key = self.stage.face_of(payload["shape"])
        before = self.token(key)
        self.edits += 1
        if (shape := self.stage.token(key)) and shapes.is_badge_edit(shape, event, payload):
            self.defaced.add(key)
        self._follow(event, payload)
        if before and (after := self.token(key)):
            self._reports.edited(before, after)

    def _rearrange(self, event: str, payload: Json) -> None:
        """Follow shapes that come, go or move."""
        match event, payload:
            case "Shape.Add" | "Shape.Set", {"shape": shape} if not payload.get("temporary"):
                self._add([shape], may_be_undeleted=event == "Shape.Add")
            case "Shapes.Add", _:
                self._add([entry["shape"] for entry in payload])
            case "Shapes.Remove", _:
                self._remove(payload)
            case "Shapes.Position.Update", _:
                self._follow(event, payload)

    def _add(self, sent: list[Json], *, may_be_undeleted: bool = False) -> None:
        added = list(filter(None, map(self.stage.put, sent)))
        if self._arriving is not None:
            for shape in sent:
                self._arriving.put(shape)
        if may_be_undeleted and added:
            self._wastebasket.added(added[0])
        if any(self.stage.token(self.stage.face_of(shape["uuid"])) for shape in added):
            self._report_tokens()
        self._tell_of_unread()

    def _tell_of_unread(self) -> None:
        if self.stage.unread:
            told = Text(
                "{count} shape of this location cannot be read, and is not in sync.",
                "{count} shapes of this location cannot be read, and are not in sync.",
                count=self.stage.unread,
            )
            self._reports.notice(told)

    def _remove(self, keys: list[str]) -> None:
        tokens = [key for key in keys if self.stage.token(key)]
        for key in tokens:
            self._wastebasket.deleted(self.stage.shapes[key])
        for stage in self._copies():
            for key in keys:
                stage.remove(key)
        if tokens:
            self._report_tokens()

    def _follow(self, event: str, payload: Json) -> None:
        for stage in self._copies():
            stage.follow(event, payload)

    def _report_tokens(self) -> None:
        self._reports.tokens([token for key in self.stage.shapes if (token := self.token(key))])

    def _copies(self) -> Iterable[Stage]:
        """Events go on while the location loads, and belong in the old board and the new."""
        return [self.stage] if self._arriving is None else [self.stage, self._arriving]
