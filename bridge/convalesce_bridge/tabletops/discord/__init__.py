"""Posts the public log to a Discord channel. Every command imports this file, so it stays light."""

from collections.abc import Iterator

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import TerminalCommand


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def terminal_commands() -> Iterator[TerminalCommand]:
    yield TerminalCommand("discord", "convalesce_bridge.tabletops.discord.cli:discord")


@hookimpl
def tabletops() -> Iterator[object]:
    from convalesce_bridge.tabletops.discord.channel import Discord

    yield Discord()
