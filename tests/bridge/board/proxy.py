"""A reverse proxy under a path prefix, which can also play a bad network."""

import asyncio
import contextlib

PREFIX = "/table"


class Proxy:
    def __init__(self, port):
        self._upstream = port
        self._writers = []
        self.deaf = False
        """While true, nothing that the server says gets through."""
        self._flowing = asyncio.Event()
        self._flowing.set()

    @contextlib.contextmanager
    def holding(self):
        """What the server says within the block arrives after it."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    async def _is_heard(self):
        await self._flowing.wait()
        return not self.deaf

    @contextlib.asynccontextmanager
    async def serving(self, tls=None):
        server = await asyncio.start_server(self._relay, "127.0.0.1", 0, ssl=tls)
        port = server.sockets[0].getsockname()[1]
        self._root = f"{'https' if tls else 'http'}://127.0.0.1:{port}{PREFIX}/"
        try:
            yield self
        finally:
            server.close()
            self.cut()

    def link(self, page):
        return self._root + page[page.index("?") :]

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _relay(self, reader, writer):
        self._writers.append(writer)
        with contextlib.suppress(OSError), contextlib.closing(writer):
            method, prefixed, rest = (await reader.readline()).partition(f" {PREFIX}/".encode())
            if prefixed:
                answers, requests = await asyncio.open_connection("127.0.0.1", self._upstream)
                self._writers.append(requests)
                requests.write(method + b" /" + rest)
                await asyncio.gather(
                    _copy(reader, requests),
                    _copy(answers, writer, self._is_heard),
                )


async def _copy(reader, writer, passes=None):
    with contextlib.closing(writer):
        while data := await reader.read(65536):
            if passes is None or await passes():
                writer.write(data)
