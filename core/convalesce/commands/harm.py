"""Blows and healing. Each character's is an event of its own, so one question holds up no other."""

from collections.abc import Mapping

from convalesce.api.declarations import command
from convalesce.api.fields import Json, arg
from convalesce.api.table import Character
from convalesce.engine.handles import LiveTable
from convalesce.state.values import Event


@command("damage", example="damage Ana,Bo 3")
class Damage:
    """Deal a blow, and let the rules answer it."""

    characters: tuple[Character, ...] = arg("Characters")
    amount: int = arg("Amount", minimum=1)

    def run(self, table: LiveTable, added: Mapping[str, Json]) -> None:
        data = {"amount": self.amount, "fields": added}
        for target in self.characters:
            table.context.follow_with(Event("blow", "", target.id, data))


@command("heal", example="heal Ana 2")
class Heal:
    """Heal by the GM's word."""

    characters: tuple[Character, ...] = arg("Characters")
    amount: int = arg("Amount", minimum=1)

    def run(self, table: LiveTable, added: Mapping[str, Json]) -> None:
        data = {"amount": self.amount, "fields": added}
        for target in self.characters:
            table.context.follow_with(Event("healing", "", target.id, data))
