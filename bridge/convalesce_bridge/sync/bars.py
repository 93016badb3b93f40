"""The mirror for a tabletop that has gauges and no sheets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from convalesce.api.descriptions import Bar
from convalesce.host.campaign import Campaign
from convalesce.host.cards import Portrait
from convalesce_bridge.sync.links import Values
from convalesce_bridge.sync.mirror import Command, Edit


class Bars:
    """Each bar that a plugin declares is a whole number, under the bar's name."""

    def __init__(self, campaign: Campaign) -> None:
        self._settable = campaign.installed.added_fields("set")

    def values(self, portrait: Portrait) -> Values:
        return {bar.name: bar.value for bar in _bars(portrait)}

    def commands(
        self, portrait: Portrait, edits: Mapping[str, Edit], *, correction: bool
    ) -> Iterator[Command]:
        whom = {"characters": [{"id": portrait.record.id}]}
        for bar in _bars(portrait):
            if (edit := edits.get(bar.name)) is None:
                continue
            if not bar.vital or (correction and bar.name in self._settable):
                yield Command("set", whom | {bar.name: edit.new})
            else:
                name = "damage" if edit.new < edit.old else "heal"
                yield Command(name, whom | {"amount": abs(edit.new - edit.old)})


def _bars(portrait: Portrait) -> list[Bar]:
    return [item for item in portrait.items if isinstance(item, Bar)]
