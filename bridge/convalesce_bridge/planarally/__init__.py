"""Keeps a PlanarAlly game in sync. Every command imports this file, so it stays light."""

from collections.abc import Iterator

from convalesce import Plugin, hookimpl


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def tabletops() -> Iterator[object]:
    from convalesce_bridge.planarally.tabletop import PlanarAlly

    yield PlanarAlly()
