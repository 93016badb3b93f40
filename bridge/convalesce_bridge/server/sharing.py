"""Sharing the server's time, so that no player can keep a GM, or another player, waiting."""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from collections.abc import Iterator

# For this long after any GM's request, players' work is followed by a rest twice as long.
_GM_AT_WORK_SECONDS = 1.0
_REST_PER_SECOND = 2
# An answer may set a GM's long skip going again, and other players should not pay for that.
_LONGEST_REST_SECONDS = 0.25
# Windows wakes a sleeper only this often, so what was overslept counts towards the next rest.
_TIMER_SECONDS = 0.016
# From a socket to its handler, a message takes this many rounds of the event loop.
_ROUNDS_TO_ARRIVE = 3


async def let_messages_in() -> None:
    for _ in range(_ROUNDS_TO_ARRIVE):
        await asyncio.sleep(0)


class PlayersShare:
    """The time that the players of all campaigns get. While a GM is at work, it is a third."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._rest_owed = 0.0
        self._gm_seen = -math.inf

    def notice_gm(self) -> None:
        self._gm_seen = time.perf_counter()

    async def wait_for_turn(self) -> None:
        async with self._queue:
            if (rest := min(self._rest_owed, _LONGEST_REST_SECONDS)) > 0:
                start, self._rest_owed = time.perf_counter(), 0.0
                await asyncio.sleep(rest)
                self._rest_owed -= min(time.perf_counter() - start - rest, _TIMER_SECONDS)
            await let_messages_in()

    @contextlib.contextmanager
    def spending(self) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            if start - self._gm_seen < _GM_AT_WORK_SECONDS:
                self._rest_owed += _REST_PER_SECOND * (time.perf_counter() - start)


class Player:
    """A token does one thing of each kind at a time, so more connections get it no more turns."""

    def __init__(self) -> None:
        self.sending = asyncio.Lock()
        self.working = asyncio.Lock()
        self.looking_ahead = asyncio.Lock()
        """Held for one slice, so that all their forecasts leave every other turn to the rest."""
        self.looking_back = asyncio.Lock()
        """Held for a whole recap or log, which also bounds the memory that half-made ones take."""
