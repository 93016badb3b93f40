"""Foundry VTT. Every command imports this file, so the rest is loaded when it is needed."""

from collections.abc import Iterable
from typing import Any

from convalesce import Plugin, component, hookimpl
from convalesce_bridge.extensions import Importer, Method, TerminalCommand


@component("convalesce.origin")
class Origin:
    """The sheet that a character came from. Being theirs, it is undone and exported with them."""

    uuid: str
    """Its actor's, or empty if the file gave none."""
    traits: dict[str, Any]
    """What the sheet gave then, so that a later file shows what has changed in it."""


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def socket_methods() -> Iterable[Method]:
    from convalesce_bridge.tabletops.foundry import methods, rehearsal

    return *methods.METHODS, *rehearsal.METHODS


@hookimpl
def terminal_commands() -> Iterable[TerminalCommand]:
    return [TerminalCommand("foundry", "convalesce_bridge.tabletops.foundry.cli:foundry")]


@hookimpl
def importers() -> Iterable[Importer]:
    from convalesce_bridge.tabletops.foundry.files import ActorImporter

    return [ActorImporter()]
