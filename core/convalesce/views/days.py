"""What a campaign's plugins call each day."""

import functools
import logging
from collections.abc import Callable
from typing import TypeAlias

from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.engine.context import Context
from convalesce.engine.handles import LiveTable
from convalesce.registry.installed import Registry
from convalesce.state.values import State, World

DayNamer: TypeAlias = Callable[[int], Text | None]

logger = logging.getLogger("convalesce")


def day_namer(registry: Registry, world: World) -> DayNamer:
    """A plugin that fails leaves the day its number, so that the campaign can still be read."""
    table = LiveTable(Context(registry, State(world)))

    @functools.lru_cache(4096)
    def name(day: int) -> Text | None:
        try:
            told = table.last_answer("tell_day", day=day)
        except Refused as refusal:
            _report(str(refusal))
            return None
        return told if isinstance(told, Text | None) else Text("{date}", date=str(told))

    return name


@functools.lru_cache(100)
def _report(fault: str) -> None:
    logger.warning("%s", fault)
