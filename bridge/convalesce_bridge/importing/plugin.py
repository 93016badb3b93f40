"""Offers the importers that need no tabletop."""

from collections.abc import Iterable

from convalesce import Plugin, hookimpl
from convalesce_bridge.extensions import Importer


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def importers() -> Iterable[Importer]:
    # Every command imports this module, and few of them read a file.
    from convalesce_bridge.importing.party import PartyImporter
    from convalesce_bridge.importing.preset import PresetImporter

    return [PartyImporter(), PresetImporter()]
