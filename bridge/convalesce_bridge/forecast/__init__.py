"""Looking ahead. Every command imports this file, so the rest is loaded when it is needed."""

from collections.abc import Iterable

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import Method, TerminalCommand


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def socket_methods() -> Iterable[Method]:
    from convalesce_bridge.forecast.methods import METHODS

    return METHODS


@hookimpl
def terminal_commands() -> Iterable[TerminalCommand]:
    return [TerminalCommand("forecast", "convalesce_bridge.forecast.cli:play_forecast")]
