"""People in a PlanarAlly game. They send what its web client sends, to a stand-in or a server."""

import asyncio
import contextlib
import inspect
import uuid
from urllib.parse import quote, urlsplit

import aiohttp
import socketio

from tests.soak import PATIENCE

NAMESPACE = "/planarally"
PASSWORD = "correct horse 'battery' staple"
GAME = "Nuit & brouillard"

_SWITCHES = """movement_obstruction show_badge default_edit_access default_vision_access
    is_invisible is_defeated default_movement_access is_locked ignore_zoom_size is_door
    is_teleport_zone odd_hex_orientation show_cells"""
_UNSET = "asset group character cell_fill_colour cell_stroke_colour cell_stroke_width viewing_angle"
_ROUND_TOKEN = {
    **dict.fromkeys(_SWITCHES.split(), False),
    **dict.fromkeys(_UNSET.split()),
    **dict.fromkeys(["x", "y", "angle", "size_x", "size_y", "vision_obstruction"], 0),
    **{name: [] for name in ("custom_data", "owners", "auras", "notes")},
    "type_": "circulartoken",
    "name_visible": True,
    "fill_colour": "#dda",
    "stroke_colour": "#000",
    "stroke_width": 2,
    "draw_operator": "source-over",
    "options": "[]",
    "badge": 1,
    "radius": 25,
    "font": "10px serif",
}
_PARENT = {
    **{k: v for k, v in _ROUND_TOKEN.items() if k not in ("radius", "font", "viewing_angle")},
    "type_": "togglecomposite",
    "name": "Unknown Shape",
    "trackers": [],
}


def fresh_name(role):
    """A real server keeps the accounts of earlier runs."""
    return f"{role}-{uuid.uuid4().hex[:10]}"


async def eventually(probe, expected=True):
    """Wait until a probe gives this value. The limit only turns a hang into a failure."""
    seen = None
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while True:
                seen = probe()
                seen = await seen if inspect.isawaitable(seen) else seen
                if seen == expected:
                    return
                await asyncio.sleep(0.02)
    raise AssertionError(f"waited for {expected!r}, and last saw {seen!r}")


class Person:
    def __init__(self, url, role):
        self.url, self.name = url, fresh_name(role)
        self.heard = []
        self._http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self._socket = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=self._http
        )
        self._socket.on("*", lambda event, data=None: self.heard.append((event, data)), NAMESPACE)

    async def host(self):
        await self._enter("rooms", {"name": GAME, "logo": -1}, self.name)

    async def join(self, gm):
        await self._enter("invite", {"code": gm.last("Room.Info.Set")["invitationCode"]}, gm.name)

    async def leave(self):
        await self._socket.disconnect()
        await self._http.close()

    async def sign_up(self):
        await self._post("register", {"username": self.name, "password": PASSWORD})

    async def _post(self, route, body):
        async with self._http.post(f"{self.url}/api/{route}", json=body) as response:
            response.raise_for_status()

    async def _enter(self, route, body, creator):
        async with self._http.get(f"{self.url}/api/version") as response:
            # The newer source still gives the number of the release before it.
            self.has_newer_shapes = "assetUrl" in await response.json()
        await self.sign_up()
        await self._post(route, body)
        await self._socket.connect(
            f"{self.url}?user={quote(creator)}&room={quote(GAME)}",
            namespaces=[NAMESPACE],
            socketio_path=f"{urlsplit(self.url).path}/socket.io",
            transports=["websocket"],
            wait_timeout=30,
        )
        await self.send("Location.Load")

    @property
    def cookies(self):
        return [
            {"name": c.key, "value": c.coded_value, "url": self.url} for c in self._http.cookie_jar
        ]

    async def send(self, event, payload=None):
        return await self._socket.call(event, payload, NAMESPACE)

    def all(self, wanted):
        return [payload for event, payload in self.heard if event == wanted]

    def last(self, event):
        return self.all(event)[-1]

    def invitation(self, url=None):
        """As the page of a server with the default settings shows it: with no scheme."""
        host = (url or self.url).removeprefix("http://")
        return f"{host}/invite/{self.last('Room.Info.Set')['invitationCode']}"

    @property
    def location(self):
        return self.last("Location.Set")["id"]

    @property
    def chat(self):
        """All that was said, less Markdown's escapes."""
        return "\n".join(said["data"][0] for said in self.all("Chat.Add")).replace("\\", "")

    async def reads(self, words):
        await eventually(lambda: words in self.chat or self.chat)

    async def place(self, name, trackers=None, **fields):
        """Put a token down, with trackers given as `{name: (value, maximum)}`.

        This GM keeps a hidden tracker of Stress on each, since we make none for a private bar.
        """
        trackers = dict(trackers or {})
        trackers.setdefault("Stress", (0, 0))
        key = str(uuid.uuid4())
        made = [
            {"uuid": str(uuid.uuid4()), "shape": key, "name": label}
            | dict.fromkeys(("visible", "draw"), label != "Stress")
            | {"value": value, "maxvalue": most, "primary_color": "#0a0", "secondary_color": "#888"}
            for label, (value, most) in trackers.items()
        ]
        shape = _ROUND_TOKEN | {"uuid": key, "name": name, "text": name[:2], "trackers": made}
        return await self._add(shape | fields)

    async def _add(self, shape):
        if self.has_newer_shapes:
            shape = {"variants": None} | {name: shape[name] for name in shape if name != "asset"}
        where = {"floor": "ground", "layer": "tokens", "temporary": False}
        await self.send("Shape.Add", {"shape": shape} | where)
        return shape["uuid"]

    async def shape(self, key):
        return (await self.send("Shape.Get", key))["shape"]

    async def tracker(self, key, name):
        return next((t for t in (await self.shape(key))["trackers"] if t["name"] == name), None)

    async def bars(self, key):
        trackers = (await self.shape(key))["trackers"]
        return {t["name"]: (t["value"], t["maxvalue"]) for t in trackers if t["name"][0] != "◆"}

    async def badges(self, key):
        return set(await self.figures(key))

    async def figures(self, key):
        trackers = (await self.shape(key))["trackers"]
        return {t["name"][2:]: t["value"] for t in trackers if t["name"][0] == "◆"}

    async def defeated(self, key):
        return (await self.shape(key))["is_defeated"]

    async def edit(self, key, name, /, **fields):
        which = {"shape": key, "uuid": (await self.tracker(key, name))["uuid"]}
        await self.send("Shape.Options.Tracker.Update", which | fields)

    async def set(self, key, option, value):
        await self.send(f"Shape.Options.{option}.Set", {"shape": key, "value": value})

    async def grant(self, key, user):
        access = dict.fromkeys(["edit_access", "movement_access", "vision_access"], True)
        await self.send("Shape.Owner.Add", {"shape": key, "user": user} | access)

    async def promote(self, name):
        await self.send("Location.Load")
        players = {found["core"]["name"]: found["core"] for found in self.last("Players.Info.Set")}
        await self.send("Player.Role.Set", {"player": players[name]["id"], "role": 1})

    async def go_to(self, location=None):
        """To a location, or to a new one. The web client then sends its viewport."""
        if location is None:
            await self.send("Location.New", "Crypt")
        else:
            await self.send("Location.Change", {"location": location, "users": [self.name]})
        await self.look_around()

    async def move(self, names, location):
        await self.send("Location.Change", {"location": location, "users": names})

    async def look_around(self):
        """What the web client sends once it has been moved."""
        await self.send("Client.Viewport.Set", {"height": 600, "width": 800, "zoom_factor": 1})

    async def where_is(self, name):
        await self.send("Location.Load")
        players = {found["core"]["name"]: found["core"] for found in self.last("Players.Info.Set")}
        return players[name]["location"]

    async def slide(self, key, x, y):
        moved = {"uuid": key, "position": {"angle": 0, "points": [[x, y]]}}
        await self.send("Shapes.Position.Update", {"shapes": [moved], "temporary": False})

    async def delete(self, key):
        """Returns what `restore` needs."""
        shape = await self.shape(key)
        await self.send("Shapes.Remove", {"uuids": [key], "temporary": False})
        return shape

    async def restore(self, shape):
        """Ctrl+Z, which gives the token and its trackers new ids."""
        key = str(uuid.uuid4())
        trackers = [t | {"uuid": str(uuid.uuid4()), "shape": key} for t in shape["trackers"]]
        return await self._add(shape | {"uuid": key, "trackers": trackers})

    async def add_variant(self, base, name):
        """Give a token a second look, and show it. Returns their parent, and the variant."""
        variant = await self.place(name)
        first = [{"uuid": base, "name": "base variant"}]
        parent = await self._add(
            _PARENT | {"uuid": str(uuid.uuid4()), "active_variant": base, "variants": first}
        )
        added = {"shape": parent, "variant": variant, "name": name}
        await self.send("ToggleComposite.Variants.Add", added)
        await self.show_variant(parent, variant)
        return parent, variant

    async def show_variant(self, parent, variant):
        await self.send(
            "ToggleComposite.Variants.Active.Set", {"shape": parent, "variant": variant}
        )

    async def share(self, key, name, parent):
        tracker = (await self.tracker(key, name))["uuid"]
        moved = {"shape": key, "new_shape": parent, "tracker": tracker}
        await self.send("Shape.Options.Tracker.Move", moved)

    async def send_away(self, key, location):
        target = {"location": location, "floor": "ground", "x": 0, "y": 0}
        await self.send("Shapes.Location.Move", {"shapes": [key], "target": target})

    async def count_rounds(self, *numbers):
        for number in numbers:
            step = {"round": number, "direction": 1, "processEffects": False}
            await self.send("Initiative.Round.Update", step)

    async def reset_rounds(self):
        await self.send(
            "Initiative.Turn.Update", {"turn": 0, "direction": 0, "processEffects": False}
        )
        await self.send(
            "Initiative.Round.Update", {"round": 1, "direction": 0, "processEffects": False}
        )

    async def enlist(self, key, initiative):
        entry = {"shape": key, "initiative": initiative, "isVisible": True, "isGroup": False}
        await self.send("Initiative.Add", entry | {"effects": []})

    async def give_the_go(self, place):
        step = {"turn": place, "direction": 1, "processEffects": False}
        await self.send("Initiative.Turn.Update", step)
