"""A character as the gauges and the defeated mark of a token."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from convalesce import Badge, Bar, Text, fold
from convalesce.campaign import Campaign, Description, Json, as_text
from convalesce_bridge.tabletop import Gauge, Token
from convalesce_bridge.tabletops.sync.connection import NpcSharing
from convalesce_bridge.tabletops.sync.links import Values
from convalesce_bridge.tabletops.sync.mirror import Command, Edit

DEAD = "dead"


class Gauges:
    """A mirror whose values are `dead` and, for each bar, NAME and max_NAME."""

    def __init__(self, campaign: Campaign, npcs: NpcSharing) -> None:
        self._npcs = npcs
        self._settable = campaign.rules.added_fields("set")
        self._say = campaign.translator()
        self._translators = [self._say, *map(campaign.translator, campaign.installed.languages)]

    def values(self, description: Description) -> Values:
        values: dict[str, Json] = {DEAD: description.record.dead}
        for bar in self.bars(description):
            values |= {bar.name: bar.value, maximum_of(bar): bar.maximum or 0}
        return values

    def commands(
        self, description: Description, edits: Mapping[str, Edit], *, correction: bool
    ) -> Iterator[Command]:
        character = {"id": description.record.id}
        if DEAD in edits and not edits[DEAD].new:
            yield Command("revive", {"character": character})
        for name in map(maximum_of, self.bars(description)):
            if name in edits and name in self._settable:
                yield Command("set", {"characters": [character], name: edits[name].new})
        for bar in self.bars(description):
            if (edit := edits.get(bar.name)) is None:
                continue
            if not bar.vital or (correction and bar.name in self._settable):
                yield Command("set", {"characters": [character], bar.name: edit.new})
            else:
                args = {"characters": [character], "amount": abs(edit.new - edit.old)}
                yield Command("damage" if edit.new < edit.old else "heal", args)
        if DEAD in edits and edits[DEAD].new:
            yield Command("set", {"characters": [character], DEAD: True})

    def bars(self, description: Description) -> list[Bar]:
        return [item for _, item in self._shared(description) if isinstance(item, Bar)]

    def badges(self, description: Description) -> list[Badge]:
        public = not description.record.npc
        return [
            Badge(
                item.name,
                self._say.by(plugin)(item.label),
                item.tone,
                public=public and item.public,
            )
            for plugin, item in self._shared(description)
            if isinstance(item, Badge)
        ]

    def labels(self, description: Description) -> dict[str, Text]:
        """What to call each value in a message."""
        labels = {DEAD: Text("Defeated")}
        for bar in self.bars(description):
            label = as_text(bar.label)
            labels |= {bar.name: label, maximum_of(bar): Text("{bar} (maximum)", bar=label)}
        return labels

    def private(self, description: Description) -> set[str]:
        """The names of the values that other players may not see."""
        hidden = [bar for bar in self.bars(description) if not bar.public]
        return {name for bar in hidden for name in (bar.name, maximum_of(bar))}

    def read(self, description: Description, token: Token) -> dict[str, Json]:
        """The values that a token shows."""
        values: dict[str, Json] = {DEAD: token.defeated}
        for bar in self.bars(description):
            if gauge := self._gauge_for(description, bar, token):
                values |= {bar.name: gauge.value, maximum_of(bar): gauge.maximum}
        return values

    def draw(self, description: Description, token: Token, values: Values) -> list[Gauge]:
        """The gauges that show these values, under the labels that the token has for them."""
        return [
            Gauge(
                found.label
                if (found := self._gauge_for(description, bar, token))
                else self._labels(description, bar)[0],
                values[bar.name],
                values[maximum_of(bar)],
                public=bar.public and not description.record.npc,
                vital=bar.vital,
                burden=bar.burden,
            )
            for bar in self.bars(description)
        ]

    def _shared(self, description: Description) -> list[tuple[str, object]]:
        return [] if description.record.npc and self._npcs == "none" else list(description.told)

    def _labels(self, description: Description, bar: Bar) -> list[str]:
        """In the campaign's language, then in every other."""
        plugin = next(plugin for plugin, item in description.told if item is bar)
        return [say.by(plugin)(bar.label) for say in self._translators]

    def _gauge_for(self, description: Description, bar: Bar, token: Token) -> Gauge | None:
        """Its label counts in any language, so that a change of language adds no second gauge."""
        labels = set(map(fold, self._labels(description, bar)))
        return next((gauge for gauge in token.gauges if fold(gauge.label) in labels), None)


def maximum_of(bar: Bar) -> str:
    return f"max_{bar.name}"
