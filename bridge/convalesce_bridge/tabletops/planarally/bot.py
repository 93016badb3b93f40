"""The bot's seat in a game: the `Wire` through which Convalesce reads and writes."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Sequence

import attrs

from convalesce import Badge, Text
from convalesce.api.fields import Json
from convalesce_bridge.tabletop import Reports, Token
from convalesce_bridge.tabletops.planarally import chat, shapes
from convalesce_bridge.tabletops.planarally.board import Board
from convalesce_bridge.tabletops.planarally.channel import Channel, opened
from convalesce_bridge.tabletops.planarally.game import Game
from convalesce_bridge.tabletops.planarally.steps import Steps

# Loading a location is the only way to learn where people are, and it is hard work for the
# server. So the bot rests this many times as long as the last load took.
_REST_FACTOR = 20
_SHORTEST_REST_SECONDS = 1.0
# In case someone moved and gave no sign of it.
_LOAD_ANYWAY_SECONDS = 60.0
_BETWEEN_VISITS_SECONDS = 10.0


class Bot:
    def __init__(self, board: Board, channel: Channel, steps: Steps) -> None:
        self._board = board
        self._steps = steps
        self._channel = channel
        # A load that began before a write could end after it, and look like someone's edit.
        self._turn = asyncio.Lock()
        self._rest = _SHORTEST_REST_SECONDS
        self._badges: dict[str, Sequence[Badge]] = {}
        """Those last written to each token."""

    async def load(self) -> None:
        """Read the whole location, and go where the play is."""
        board, company = self._board, self._board.company
        async with self._turn:
            started = time.monotonic()
            await self._ask_for_load("Location.Load")
            if board.loads == 1 and company.has_twin:
                board.outdated = True  # If this is only a look, it must not move the other.
            elif (location := company.next_move()) is not None:
                await self._move_to(location)
            self._rest = max(_SHORTEST_REST_SECONDS, _REST_FACTOR * (time.monotonic() - started))

    async def listen(self) -> None:
        board = self._board
        board.tell_of_split()
        while True:
            await self._channel.until(lambda: False, self._rest)
            quiet = _BETWEEN_VISITS_SECONDS if board.company.to_visit else _LOAD_ANYWAY_SECONDS
            stirred = await self._channel.until(
                lambda: board.outdated or bool(board.defaced), quiet
            )
            if board.defaced:
                await self._restore_badges(board.defaced.pop())
            elif not self._steps.runs:  # A load would cut them short.
                await self.load()
                if not stirred and board.company.to_visit:
                    await self._visit_the_others()
                board.tell_of_split()

    async def _visit_the_others(self) -> None:
        """The bot neither leaves a fight, whose rounds it must count, nor comes back from one."""
        company = self._board.company
        for location in *sorted(company.to_visit), company.bot_location:
            if self._board.in_a_fight:
                return
            async with self._turn:
                await self._move_to(location)
            await self._channel.until(lambda: False, self._rest)

    async def _move_to(self, location: int) -> None:
        move = {"location": location, "users": [self._board.company.bot_name]}
        await self._ask_for_load("Location.Change", move)

    async def show(self, token: Token, badges: Sequence[Badge]) -> Token | None:
        board, key = self._board, token.key
        seen = board.token(key)
        async with self._turn:
            if seen is None or board.token(key) != seen or key in self._steps.runs:
                return None  # What has happened to it is reported, or soon will be.
            self._badges[key] = badges
            taken = await self._write(token, badges)
        self._steps.end_run(key)
        now = board.token(key)
        return now if taken or now is None else attrs.evolve(now, obstacle=board.lack_of_rights())

    async def say(self, lines: Sequence[str]) -> None:
        await self._channel.send("Chat.Add", chat.message(lines))

    async def _restore_badges(self, key: str) -> None:
        async with self._turn:
            if key in self._badges and (token := self._board.token(key)):
                await self._write(attrs.evolve(token, gauges=()), self._badges[key])
                told = Text("A ◆ tracker only shows what Convalesce knows. Change it there.")
                self._steps.notice(told)

    async def _ask_for_load(self, event: str, payload: Json = None) -> None:
        loads = self._board.loads
        await self._channel.send(event, payload)
        await self._channel.expect(lambda: self._board.loads > loads)

    async def _write(self, token: Token, badges: Sequence[Badge]) -> bool:
        """Write to the token, and to its parent if it has one. False if refused."""
        stage, key = self._board.stage, token.key
        for target in dict.fromkeys(_targets(stage.token(key), token, badges)):
            if not await self._write_to(target, token, badges):
                return False
        return True

    async def _write_to(self, target: str, token: Token, badges: Sequence[Badge]) -> bool:
        """Write, and read back: a refusal is acknowledged like a success."""
        board, key = self._board, token.key
        if (shape := board.stage.token(key)) is None:
            return True
        edits = board.edits
        verdicts: list[bool] = []

        def read_back(answer: Json) -> None:
            overtaken = board.edits > edits
            stored = board.stage.token(key, shapes.trim(answer["shape"]))
            verdicts.append(overtaken or target not in _targets(stored, token, badges))
            if verdicts[0]:
                board.replace(answer["shape"])

        for event, payload in shapes.writes(shape, token, badges):
            if payload["shape"] == target:
                await self._channel.send(event, payload)
        await self._channel.send("Shape.Get", target, read_back)
        await self._channel.expect(lambda: bool(verdicts) or target not in board.stage.shapes)
        return all(verdicts)


def _targets(shape: shapes.Shape | None, token: Token, badges: Sequence[Badge]) -> list[str]:
    """The shapes that must be written to, for this one to show the token."""
    return [payload["shape"] for _, payload in shapes.writes(shape, token, badges)] if shape else []


@contextlib.asynccontextmanager
async def joined(game: Game, reports: Reports) -> AsyncIterator[Bot]:
    steps = Steps(reports)
    board = Board(game, steps)
    try:
        async with opened(game, board.hear) as channel:
            bot = Bot(board, channel, steps)
            await bot.load()
            yield bot
    finally:
        steps.end_runs()
