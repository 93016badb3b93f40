"""Work in a thread that cannot keep the program from ending."""

from __future__ import annotations

import asyncio
import concurrent.futures
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_PATIENCE_SECONDS = 2


async def in_thread(work: Callable[[], T], giving_up: Callable[[], bool]) -> T:
    """If cancelled, it still waits for the thread, so that no other work overlaps with it.

    Once `giving_up`, it waits only briefly. `asyncio.to_thread` would wait for ever on exit.
    """
    done: concurrent.futures.Future[T] = concurrent.futures.Future()

    def run() -> None:
        try:
            done.set_result(work())
        except BaseException as error:
            done.set_exception(error)

    done.set_running_or_notify_cancel()
    threading.Thread(target=run, daemon=True).start()
    result = asyncio.wrap_future(done)
    try:
        return await asyncio.shield(result)
    except asyncio.CancelledError:
        result.add_done_callback(lambda future: future.exception())  # Nobody wants it now.
        while not (await asyncio.wait([result], timeout=_PATIENCE_SECONDS))[0] and not giving_up():
            pass
        raise
