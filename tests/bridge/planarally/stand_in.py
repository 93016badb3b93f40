"""A stand-in for a PlanarAlly 2026.1 server: the part of its protocol that concerns a bot.

It keeps the traits that shape a connector: no echo to the sender, a refused write acknowledged
like a success, a failed one not at all, and events heard only within a location. The scenarios
run on a real server too, which is what keeps the stand-in honest.
"""

import contextlib
import copy
import itertools
import uuid
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

import socketio
from aiohttp import web

NAMESPACE = "/planarally"
COOKIE = "AIOHTTP_SESSION"
PLAYER, DM = 0, 1


@dataclass
class Seat:
    name: str
    role: int
    location: int


@dataclass
class Game:
    creator: str
    name: str
    code: str = field(default_factory=lambda: str(uuid.uuid4()))
    locked: bool = False
    start: int = 0
    seats: dict = field(default_factory=dict)
    shapes: dict = field(default_factory=dict)
    places: dict = field(default_factory=dict)
    """By shape, its location and its layer."""
    rounds: dict = field(default_factory=dict)
    turns: dict = field(default_factory=dict)
    entries: dict = field(default_factory=dict)
    running: dict = field(default_factory=dict)


class StandIn:
    def __init__(self, base=""):
        self.release = "2026.1.2"
        self.sign_ups = True
        self.passwords, self.cookies, self.games, self.clients = {}, {}, {}, {}
        self.requests = []
        self.location_ids = itertools.count(1)
        # With the usual pings, a client on a busy machine gives up when one is 5 seconds late.
        self.sio = socketio.AsyncServer(async_mode="aiohttp", ping_interval=5, ping_timeout=60)
        self.sio.on("connect", self._connect, NAMESPACE)
        self.sio.on("disconnect", self._disconnect, NAMESPACE)
        for event, handler in _HANDLERS.items():
            self.sio.on(event, self._serve(event, handler), NAMESPACE)
        self.app = web.Application()
        self.sio.attach(self.app, f"{base}/socket.io")
        self.app.router.add_route("*", base + "/api/{route}", self._api)

    async def _api(self, request):
        route = request.match_info["route"]
        self.requests.append(route)
        body = await request.json() if request.method == "POST" else {}
        user = self.cookies.get(request.cookies.get(COOKIE))
        if route == "version":
            return web.json_response({"release": self.release})
        if route in ("login", "register"):
            return self._sign_in(route, body["username"], body["password"])
        if user is None:
            raise web.HTTPUnauthorized
        if route == "rooms":
            game = self.games[user, body["name"]] = Game(user, body["name"])
            game.start = next(self.location_ids)
            game.seats[user] = Seat(user, DM, game.start)
        if route == "invite":
            return self._invite(user, body["code"])
        return web.json_response({"auth": True, "username": user})

    def _sign_in(self, route, name, password):
        user = next((known for known in self.passwords if known.lower() == name.lower()), name)
        if route == "register":
            if not self.sign_ups:
                raise web.HTTPForbidden
            if user in self.passwords:
                raise web.HTTPConflict
            self.passwords[user] = password
        if self.passwords.get(user) != password:
            raise web.HTTPUnauthorized
        cookie, response = f"{uuid.uuid4().hex}==", web.json_response({})
        self.cookies[cookie] = user
        response.set_cookie(COOKIE, cookie)
        return response

    def _invite(self, user, code):
        game = next((game for game in self.games.values() if game.code == code), None)
        if game is None:
            raise web.HTTPNotFound
        game.seats.setdefault(user, Seat(user, PLAYER, game.seats[game.creator].location))
        path = f"/game/{quote(game.creator, safe='')}/{quote(game.name, safe='')}"
        return web.json_response({"sessionUrl": path})

    async def _connect(self, sid, environ):
        user = self.cookies.get(environ["aiohttp.request"].cookies.get(COOKIE))
        if user is None:
            return await self.sio.emit("redirect", "/", to=sid, namespace=NAMESPACE)
        query = dict(unquote(part).split("=")[:2] for part in environ["QUERY_STRING"].split("&"))
        game = self.games.get((query["user"], query["room"]))
        seat = game and game.seats.get(user)
        if not seat or (game.locked and seat.role != DM):
            return False
        client = self.clients[sid] = Client(self, sid, game, seat)
        return await client.tell_game("Client.Connected", {"player": client.id, "client": sid})

    async def _disconnect(self, sid, *_):
        if client := self.clients.pop(sid, None):
            await client.tell_game("Client.Disconnected", {"client": sid})

    def _serve(self, event, handler):
        async def serve(sid, payload=None):
            try:
                return await handler(self.clients[sid], event, payload)
            except LookupError:
                return self.sio.not_handled  # So that nothing is acknowledged.

        return serve


@dataclass
class Client:
    server: StandIn
    sid: str
    game: Game
    seat: Seat

    @property
    def id(self):
        return list(self.game.seats).index(self.seat.name)

    def everyone(self):
        return [client for client in self.server.clients.values() if client.game is self.game]

    def neighbours(self):
        here = self.seat.location
        return [c for c in self.everyone() if c is not self and c.seat.location == here]

    def may_edit(self, key):
        for parent in self.game.shapes.values():
            if any(variant["uuid"] == key for variant in parent.get("variants") or ()):
                return self.may_edit(parent["uuid"])
        shape, (_, layer) = self.game.shapes[key], self.game.places[key]
        owns = any(o["user"] == self.seat.name and o["edit_access"] for o in shape["owners"])
        return self.seat.role == DM or (
            layer == "tokens" and (owns or shape["default_edit_access"])
        )

    def view(self, key):
        shape = copy.deepcopy(self.game.shapes[key])
        if not self.may_edit(key):
            shape["trackers"] = [tracker for tracker in shape["trackers"] if tracker["visible"]]
            shape["name"] = shape["name"] if shape["name_visible"] else "?"
        return shape

    async def hear(self, event, payload=None):
        await self.server.sio.emit(event, payload, to=self.sid, namespace=NAMESPACE)

    async def tell_game(self, event, payload):
        for other in self.everyone():
            if other is not self:
                await other.hear(event, payload)

    async def tell_neighbours(self, event, payload):
        for other in self.neighbours():
            await other.hear(event, payload)

    async def load(self, event="Location.Load", payload=None):
        game, here = self.game, self.seat.location
        await self.hear("CLEAR" if event == "Location.Load" else "PARTIAL-CLEAR")
        await self.hear("Room.Info.Set", {"invitationCode": game.code})
        players = [
            {
                "core": {"id": number, **vars(seat)},
                "clients": [{"client": c.sid} for c in self.everyone() if c.seat is seat],
            }
            for number, seat in enumerate(game.seats.values())
        ]
        await self.hear("Players.Info.Set", players)
        await self.hear(
            "Location.Set", {"id": here, "name": "Crypt" if here != game.start else "start"}
        )
        shapes = [self.view(key) for key, place in game.places.items() if place[0] == here]
        await self.hear("Board.Floor.Set", {"layers": [{"shapes": shapes}]})
        if here in game.rounds:
            await self.hear("Initiative.Set", self.initiative())
        await self.hear("Location.Loaded")

    async def new_location(self, event, name):
        self.seat.location = next(self.server.location_ids)
        await self.load(event)

    async def change_location(self, event, payload):
        for name in payload["users"] if self.seat.role == DM else ():
            self.game.seats[name].location = payload["location"]
            for moved in [client for client in self.everyone() if client.seat.name == name]:
                await moved.load(event)

    async def set_role(self, event, payload):
        seat = list(self.game.seats.values())[payload["player"]]
        seat.role = payload["role"]
        for client in [client for client in self.everyone() if client.seat is seat]:
            await self.server.sio.disconnect(client.sid, NAMESPACE)

    async def lock(self, event, locked):
        self.game.locked = locked

    async def show_viewport(self, event, viewport):
        await self.tell_game(event, {"viewport": viewport, "client": self.sid})

    async def get_shape(self, event, key):
        return {"shape": self.view(key)}

    async def add_shape(self, event, payload):
        key = payload["shape"]["uuid"]
        self.game.shapes[key] = payload["shape"]
        self.game.places[key] = self.seat.location, payload["layer"]
        for other in self.neighbours():
            await other.hear(event, payload | {"shape": other.view(key)})

    async def remove_shapes(self, event, payload):
        for key in payload["uuids"]:
            del self.game.shapes[key], self.game.places[key]
        await self.tell_neighbours(event, payload["uuids"])

    async def move_shapes(self, event, payload):
        keys, there = payload["shapes"], payload["target"]["location"]
        for client in self, *self.neighbours():
            await client.hear("Shapes.Remove", keys)
        self.game.places |= dict.fromkeys(keys, (there, "tokens"))
        for client in [client for client in self.everyone() if client.seat.location == there]:
            await client.hear("Shapes.Add", [{"shape": client.view(key)} for key in keys])

    async def slide_shapes(self, event, payload):
        for moved in payload["shapes"]:
            x, y = moved["position"]["points"][0]
            self.game.shapes[moved["uuid"]] |= {"x": x, "y": y}
        await self.tell_neighbours(event, payload["shapes"])

    async def change_layer(self, event, payload):
        self.game.places |= dict.fromkeys(payload["uuids"], (self.seat.location, payload["layer"]))
        await self.tell_neighbours(event, payload)

    async def edit_shape(self, event, payload):
        shape = self.game.shapes[payload["shape"]]
        if not self.may_edit(payload["shape"]):
            return
        trackers = {tracker["uuid"]: tracker for tracker in shape["trackers"]}
        match event.removeprefix("Shape.").removeprefix("Options."):
            case "Tracker.Create":
                shape["trackers"].append(dict(payload))
            case "Tracker.Update":
                trackers[payload["uuid"]].update(payload)
            case "Tracker.Remove":
                shape["trackers"].remove(trackers[payload["value"]])
            case "Tracker.Move":
                moved = trackers[payload["tracker"]]
                shape["trackers"].remove(moved)
                target = self.game.shapes[payload["new_shape"]]
                target["trackers"].append(moved | {"shape": target["uuid"]})
            case "Defeated.Set":
                shape["is_defeated"] = payload["value"]
            case "Name.Set":
                shape["name"] = payload["value"]
            case "Owner.Add":
                shape["owners"].append(payload)
        await self.tell_neighbours(event, payload)

    async def change_variants(self, event, payload):
        parent = self.game.shapes[payload["shape"]]
        if event.endswith("Add"):
            parent["variants"].append({"uuid": payload["variant"], "name": payload["name"]})
        else:
            parent["active_variant"] = payload["variant"]
        await self.tell_neighbours(event, payload)

    async def change_initiative(self, event, payload):
        self.game.rounds.setdefault(self.seat.location, 0)
        if event == "Initiative.Round.Update":
            self.game.rounds[self.seat.location] = payload["round"]
        elif event == "Initiative.Active.Set":
            self.game.running[self.seat.location] = payload
        elif event == "Initiative.Turn.Update":
            self.game.turns[self.seat.location] = payload["turn"]
        await self.tell_neighbours(event, payload)

    async def add_initiative(self, event, entry):
        self.game.rounds.setdefault(self.seat.location, 0)
        self.game.entries.setdefault(self.seat.location, []).append(entry)
        await self.tell_neighbours("Initiative.Set", self.initiative())

    def initiative(self):
        game, here = self.game, self.seat.location
        listed = {"turn": game.turns.get(here, 0), "data": game.entries.get(here, [])}
        return {
            "location": here,
            "round": game.rounds[here],
            "isActive": game.running.get(here, False),
            **listed,
        }


_HANDLERS = {
    "Chat.Add": Client.tell_game,
    "Client.Viewport.Set": Client.show_viewport,
    "Initiative.Active.Set": Client.change_initiative,
    "Initiative.Add": Client.add_initiative,
    "Initiative.Round.Update": Client.change_initiative,
    "Initiative.Turn.Update": Client.change_initiative,
    "Location.Change": Client.change_location,
    "Location.Load": Client.load,
    "Location.New": Client.new_location,
    "Player.Role.Set": Client.set_role,
    "Room.Info.Set.Locked": Client.lock,
    "Shape.Add": Client.add_shape,
    "Shape.Get": Client.get_shape,
    "Shape.Options.Defeated.Set": Client.edit_shape,
    "Shape.Options.Name.Set": Client.edit_shape,
    "Shape.Options.Tracker.Create": Client.edit_shape,
    "Shape.Options.Tracker.Move": Client.edit_shape,
    "Shape.Options.Tracker.Remove": Client.edit_shape,
    "Shape.Options.Tracker.Update": Client.edit_shape,
    "Shape.Owner.Add": Client.edit_shape,
    "Shapes.Layer.Change": Client.change_layer,
    "Shapes.Location.Move": Client.move_shapes,
    "Shapes.Position.Update": Client.slide_shapes,
    "Shapes.Remove": Client.remove_shapes,
    "ToggleComposite.Variants.Active.Set": Client.change_variants,
    "ToggleComposite.Variants.Add": Client.change_variants,
}


@contextlib.asynccontextmanager
async def running(base=""):
    """A stand-in on loopback, whose address is its `url`."""
    server = StandIn(base)
    runner = web.AppRunner(server.app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    server.url = f"http://127.0.0.1:{runner.addresses[0][1]}{base}"
    try:
        yield server
    finally:
        await server.sio.shutdown()
        await runner.cleanup()
