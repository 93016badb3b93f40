"""Looking back. Every command imports this file, so the rest is loaded when it is needed."""

from collections.abc import Iterable

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import Method, TerminalCommand


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def socket_methods() -> Iterable[Method]:
    from convalesce_bridge.recap.methods import METHODS

    return METHODS


@hookimpl
def terminal_commands() -> Iterable[TerminalCommand]:
    return [TerminalCommand("recap", "convalesce_bridge.recap.cli:write_recap")]
