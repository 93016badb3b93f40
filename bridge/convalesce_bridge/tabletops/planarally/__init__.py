"""Keeps a PlanarAlly game in sync. Every command imports this file, so it stays light."""

from collections.abc import Iterator

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import TerminalCommand


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def terminal_commands() -> Iterator[TerminalCommand]:
    yield TerminalCommand("planarally", "convalesce_bridge.tabletops.planarally.cli:planarally")


@hookimpl
def tabletops() -> Iterator[object]:
    from convalesce_bridge.tabletops.planarally.tabletop import PlanarAlly

    yield PlanarAlly()
