"""The bot's seat in a game: the `Wire` through which Convalesce reads and writes."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Sequence

import attrs

from convalesce import Badge
from convalesce.campaign import Json
from convalesce_bridge.tabletop import Reports, Token
from convalesce_bridge.tabletops.planarally import chat, shapes
from convalesce_bridge.tabletops.planarally.board import Board
from convalesce_bridge.tabletops.planarally.channel import Channel, opened
from convalesce_bridge.tabletops.planarally.game import Game

# Loading a location is the only way to learn where the GM is, and it is hard work for the
# server. So the bot rests this many times as long as the last load took.
_REST_FACTOR = 20
_SHORTEST_REST_SECONDS = 1.0
# In case the GM moved and gave no sign of it.
_LOAD_ANYWAY_SECONDS = 60.0


class Bot:
    def __init__(self, board: Board, channel: Channel) -> None:
        self._board = board
        self._channel = channel
        # A load that began before a write could end after it, and look like someone's edit.
        self._turn = asyncio.Lock()
        self._rest = _SHORTEST_REST_SECONDS

    async def load(self) -> None:
        """Read the whole location, and go where the GM is."""
        async with self._turn:
            started = time.monotonic()
            await self._ask_for_load("Location.Load")
            if (location := self._board.location_to_follow) is not None:
                move = {"location": location, "users": [self._board.bot_name]}
                await self._ask_for_load("Location.Change", move)
            self._rest = max(_SHORTEST_REST_SECONDS, _REST_FACTOR * (time.monotonic() - started))

    async def listen(self) -> None:
        while True:
            await self._channel.until(lambda: False, self._rest)
            await self._channel.until(lambda: self._board.outdated, _LOAD_ANYWAY_SECONDS)
            await self.load()

    async def show(self, token: Token, badges: Sequence[Badge]) -> Token | None:
        board, key = self._board, token.key
        seen = board.token(key)
        async with self._turn:
            if seen is None or board.token(key) != seen:
                return None  # What happened during the wait has been reported.
            taken = await self._write(token, badges)
        now = board.token(key)
        return now if taken or now is None else attrs.evolve(now, obstacle=board.lack_of_rights())

    async def say(self, lines: Sequence[str]) -> None:
        await self._channel.send("Chat.Add", chat.message(lines))

    async def _ask_for_load(self, event: str, payload: Json = None) -> None:
        loads = self._board.loads
        await self._channel.send(event, payload)
        await self._channel.expect(lambda: self._board.loads > loads)

    async def _write(self, token: Token, badges: Sequence[Badge]) -> bool:
        """Write, and read back: a refusal is acknowledged like a success. False if refused."""
        board, key = self._board, token.key
        if not (messages := shapes.writes(board.shapes[key], token, badges)):
            return True
        edits = board.edits
        verdicts: list[bool] = []

        def read_back(answer: Json) -> None:
            overtaken = board.edits > edits
            taken = not shapes.writes(shapes.trim(answer["shape"]), token, badges)
            verdicts.append(taken or overtaken)
            if verdicts[0]:
                board.replace(answer["shape"])

        for event, payload in messages:
            await self._channel.send(event, payload)
        await self._channel.send("Shape.Get", key, read_back)
        await self._channel.expect(lambda: bool(verdicts) or key not in board.shapes)
        return all(verdicts)


@contextlib.asynccontextmanager
async def joined(game: Game, reports: Reports) -> AsyncIterator[Bot]:
    board = Board(game, reports)
    async with opened(game, board.hear) as channel:
        bot = Bot(board, channel)
        await bot.load()
        yield bot
