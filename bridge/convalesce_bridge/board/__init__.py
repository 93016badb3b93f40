"""The party board: a page served on the same port as the socket, and the methods that it needs."""

from collections.abc import Iterable

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import Method


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def socket_methods() -> Iterable[Method]:
    from convalesce_bridge.board.methods import METHODS

    return METHODS
