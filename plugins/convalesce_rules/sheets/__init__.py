"""Adapters for the actor sheets of Foundry's game systems."""

from collections.abc import Iterable

from convalesce import Plugin, hookimpl


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)


@hookimpl
def sheet_adapters() -> Iterable[object]:
    # Every command imports this module, and few of them need a sheet.
    from convalesce_rules.sheets.cthulhu import Cthulhu
    from convalesce_rules.sheets.darkness import WorldOfDarkness
    from convalesce_rules.sheets.mapped import MappedPoints, MappedTrack
    from convalesce_rules.sheets.mothership import Mothership, MothershipFork

    return [
        Cthulhu(),
        WorldOfDarkness(),
        Mothership(),
        MothershipFork(),
        MappedPoints(),
        MappedTrack(),
    ]
