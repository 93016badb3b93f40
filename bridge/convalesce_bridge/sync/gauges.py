"""A character as the gauges and the defeated mark of a token."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from convalesce.api.descriptions import Badge, Bar
from convalesce.api.fields import Json
from convalesce.api.names import fold
from convalesce.api.text import Text, as_text
from convalesce.host.campaign import Campaign
from convalesce.host.portraits import Portrait
from convalesce.host.translation import LANGUAGES
from convalesce_bridge.sync.connection import NpcSharing
from convalesce_bridge.sync.links import Values
from convalesce_bridge.sync.mirror import Command, Edit
from convalesce_bridge.tabletop import Gauge, Token

DEAD = "dead"


class Gauges:
    """A mirror whose values are `dead` and, for each bar, NAME and max_NAME."""

    def __init__(self, campaign: Campaign, npcs: NpcSharing) -> None:
        installed = campaign.installed
        self._npcs = npcs
        self._settable = installed.added_fields("set")
        self._say = installed.translator(campaign.state.world.language)
        self._translators = [self._say, *map(installed.translator, LANGUAGES)]

    def values(self, portrait: Portrait) -> Values:
        values: dict[str, Json] = {DEAD: portrait.record.dead}
        for bar in self.bars(portrait):
            values |= {bar.name: bar.value, maximum_of(bar): bar.maximum or 0}
        return values

    def commands(
        self, portrait: Portrait, edits: Mapping[str, Edit], *, correction: bool
    ) -> Iterator[Command]:
        character = {"id": portrait.record.id}
        if DEAD in edits and not edits[DEAD].new:
            yield Command("revive", {"character": character})
        for name in map(maximum_of, self.bars(portrait)):
            if name in edits and name in self._settable:
                yield Command("set", {"characters": [character], name: edits[name].new})
        for bar in self.bars(portrait):
            if (edit := edits.get(bar.name)) is None:
                continue
            if not bar.vital or (correction and bar.name in self._settable):
                yield Command("set", {"characters": [character], bar.name: edit.new})
            else:
                args = {"characters": [character], "amount": abs(edit.new - edit.old)}
                yield Command("damage" if edit.new < edit.old else "heal", args)
        if DEAD in edits and edits[DEAD].new:
            yield Command("set", {"characters": [character], DEAD: True})

    def bars(self, portrait: Portrait) -> list[Bar]:
        return [item for item in self._shared(portrait) if isinstance(item, Bar)]

    def badges(self, portrait: Portrait) -> list[Badge]:
        public = not portrait.record.npc
        return [
            Badge(item.name, self._say(item.label), item.tone, public=public and item.public)
            for item in self._shared(portrait)
            if isinstance(item, Badge)
        ]

    def labels(self, portrait: Portrait) -> dict[str, Text]:
        """What to call each value in a message."""
        labels = {DEAD: Text("Defeated")}
        for bar in self.bars(portrait):
            label = as_text(bar.label)
            labels |= {bar.name: label, maximum_of(bar): Text("{bar} (maximum)", bar=label)}
        return labels

    def private(self, portrait: Portrait) -> set[str]:
        """The names of the values that other players may not see."""
        hidden = [bar for bar in self.bars(portrait) if not bar.public]
        return {name for bar in hidden for name in (bar.name, maximum_of(bar))}

    def read(self, portrait: Portrait, token: Token) -> dict[str, Json]:
        """The values that a token shows."""
        values: dict[str, Json] = {DEAD: token.defeated}
        for bar in self.bars(portrait):
            if gauge := self._gauge_for(bar, token):
                values |= {bar.name: gauge.value, maximum_of(bar): gauge.maximum}
        return values

    def draw(self, portrait: Portrait, token: Token, values: Values) -> list[Gauge]:
        """The gauges that show these values, under the labels that the token has for them."""
        return [
            Gauge(
                found.label if (found := self._gauge_for(bar, token)) else self._say(bar.label),
                values[bar.name],
                values[maximum_of(bar)],
                public=bar.public and not portrait.record.npc,
                vital=bar.vital,
                burden=bar.burden,
            )
            for bar in self.bars(portrait)
        ]

    def _shared(self, portrait: Portrait) -> list[object]:
        return [] if portrait.record.npc and self._npcs == "none" else list(portrait.items)

    def _gauge_for(self, bar: Bar, token: Token) -> Gauge | None:
        """Its label counts in any language, so that a change of language adds no second gauge."""
        labels = {fold(say(bar.label)) for say in self._translators}
        return next((gauge for gauge in token.gauges if fold(gauge.label) in labels), None)


def maximum_of(bar: Bar) -> str:
    return f"max_{bar.name}"
