"""Keeping virtual tabletops in step with a campaign."""

from collections.abc import Iterator

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import TerminalCommand


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def terminal_commands() -> Iterator[TerminalCommand]:
    yield TerminalCommand("tabletop", "convalesce_bridge.tabletops.sync.cli:tabletop")
