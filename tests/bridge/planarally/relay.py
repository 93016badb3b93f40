"""A cable between the bot and its server, which a test can pull, or block one way."""

import asyncio
import contextlib
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._writers = set()
        self._plugged = True
        self.to_server, self.to_bot = asyncio.Lock(), asyncio.Lock()
        """While a test holds one of these, what travels that way waits."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}{self._target.path}"
        return self

    async def __aexit__(self, *_):
        self.unplug()
        self._server.close()

    def unplug(self):
        self._plugged = False
        while self._writers:
            self._writers.pop().transport.abort()

    def plug(self):
        self._plugged = True

    async def _carry(self, reader, writer):
        if not self._plugged:
            writer.transport.abort()
            return
        target = self._target
        far_reader, far_writer = await asyncio.open_connection(target.hostname, target.port or 80)
        self._writers |= {writer, far_writer}
        await asyncio.gather(
            _pour(reader, far_writer, self.to_server), _pour(far_reader, writer, self.to_bot)
        )


async def _pour(reader, writer, gate):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(65536):
            async with gate:
                writer.write(data)
