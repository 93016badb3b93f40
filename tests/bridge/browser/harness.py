"""A bare page that runs the engine, and ways to talk to it from here."""

import asyncio
import base64
import contextlib
import itertools
import json
from urllib.parse import urljoin

from websockets.asyncio.server import serve

PATIENCE_MS = 180_000

_START = """async () => {
  const { Engine } = await import("./engine/engine.js");
  window.engine = new Engine();
  window.troubles = [];
  window.sockets = {};
  engine.addEventListener("trouble", ({ detail }) => troubles.push(detail));
  await engine.ready;
}"""
_CONNECT = """([name, number]) => new Promise((resolve) => {
  const socket = (sockets[number] = engine.connect(name));
  socket.onopen = () => resolve();
  socket.onmessage = ({ data }) => heard(number, data);
  socket.onclose = () => heard(number, null);
})"""
_numbers = itertools.count()


async def bare_page(context, address):
    """On the site's origin, with none of its scripts."""
    context.set_default_timeout(PATIENCE_MS)
    page = await context.new_page()
    await page.route(
        f"{address}bare.html",
        lambda route: route.fulfill(content_type="text/html", body='<link rel=icon href="data:,">'),
        times=1,
    )
    await page.goto(f"{address}bare.html")
    return page


async def starting_engine(context, address, quota=None):
    engine = Engine(await bare_page(context, address), address)
    if quota:
        tools, origin = await context.new_cdp_session(engine.page), urljoin(address, "/")[:-1]
        await tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": quota})
    await engine.page.expose_function("heard", lambda to, text: engine.inboxes[to].put_nowait(text))
    await engine.page.evaluate(_START)
    return engine


class Engine:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.inboxes = {}

    async def call(self, method, *args):
        return await self.page.evaluate("([name, args]) => engine[name](...args)", [method, args])

    async def new(self, preset, seed=1):
        """The name of a new campaign, which is open, and its GM's token."""
        name = f"game-{next(_numbers)}"
        await self.call("create", name, {"preset": preset, "seed": seed})
        return name, (await self.call("open", name))["token"]

    async def get(self, name):
        script = "async (name) => (await engine.get(name)).toBase64()"
        return base64.b64decode(await self.page.evaluate(script, name))

    async def put(self, name, data):
        script = "([name, data]) => engine.put(name, Uint8Array.fromBase64(data))"
        await self.page.evaluate(script, [name, base64.b64encode(data).decode()])

    async def connect(self, name):
        self.inboxes[number := next(_numbers)] = asyncio.Queue()
        await self.page.evaluate(_CONNECT, [name, number])
        return Socket(self.page, number, self.inboxes[number])

    @contextlib.asynccontextmanager
    async def relaying(self, name):
        """The address of a websocket that leads to the worker, for our own Python client."""

        async def relay(outer):
            inner = await self.connect(name)

            async def outwards():
                while (text := await inner.inbox.get()) is not None:
                    await outer.send(text)

            passing = asyncio.create_task(outwards())
            async for text in outer:
                await inner.send(text)
            passing.cancel()

        async with serve(relay, "127.0.0.1", 0, max_size=None) as server:
            yield f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"


class Socket:
    def __init__(self, page, number, inbox):
        self._page, self._number, self.inbox = page, number, inbox
        self.news = []

    async def send(self, text):
        await self._page.evaluate("([n, text]) => sockets[n].send(text)", [self._number, text])

    async def ask(self, method, **params):
        """The whole reply, with its result or its error."""
        await self.send(request(method, **params))
        while "id" not in (message := json.loads(await self.inbox.get())):
            self.news.append(message)
        return message


def request(method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}, default=str)
