"""Foundry VTT. Every command imports this file, so the rest is loaded when it is needed."""

from collections.abc import Iterable

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import Importer, Method, TerminalCommand


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def socket_methods() -> Iterable[Method]:
    from convalesce_bridge.tabletops.foundry.methods import METHODS

    return METHODS


@hookimpl
def terminal_commands() -> Iterable[TerminalCommand]:
    return [TerminalCommand("foundry", "convalesce_bridge.tabletops.foundry.cli:foundry")]


@hookimpl
def importers() -> Iterable[Importer]:
    from convalesce_bridge.tabletops.foundry.files import ActorImporter

    return [ActorImporter()]
