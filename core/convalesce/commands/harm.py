"""Blows and healing. Each character's is an event of its own, so one question holds up no other."""

from typing import Literal

from convalesce.api import limits
from convalesce.api.declarations import command
from convalesce.api.errors import Refused
from convalesce.api.fields import Added, arg
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.commands.added import require_effect
from convalesce.engine.describing import vital_bar
from convalesce.engine.handles import LiveTable
from convalesce.state.values import Event


@command("damage", example="damage Ana,Bo 3", title="Hit")
class Damage:
    """Deal a blow, or several such as 5,4,5, and let the rules answer."""

    characters: tuple[Character, ...] = arg("Characters")
    amount: int = arg("Amount", minimum=1, rolled=True)
    hits: int = arg("Separate blows", default=1, minimum=1, maximum=limits.HITS)
    added: Added = arg()

    def run(self, table: LiveTable) -> None:
        require_effect(table, "damage", self.characters, self.added)
        data = {"amount": self.amount, "fields": self.added}
        for target in self.characters:
            table.context.follow_with(Event("blow", "", target.id, data))


@command("heal", example="heal Ana 2")
class Heal:
    """Heal by the GM's word."""

    characters: tuple[Character, ...] = arg("Characters")
    amount: int | Literal["all"] = arg("Amount", minimum=1, rolled=True)
    added: Added = arg()

    def run(self, table: LiveTable) -> None:
        require_effect(table, "heal", self.characters, self.added)
        for target in self.characters:
            amount = _all_that_is_lost(table, target) if self.amount == "all" else self.amount
            data = {"amount": amount, "fields": self.added}
            table.context.follow_with(Event("healing", "", target.id, data))


def _all_that_is_lost(table: LiveTable, character: Character) -> int:
    bar = vital_bar(table, character.id)
    if bar is not None and bar.burden and not _awaits_a_blow(table, character):
        return bar.value
    if bar is None or bar.maximum is None:
        reason = Text("{name} has no maximum to heal up to. Give a number.", name=character.name)
        raise Refused(reason, field="amount")
    return bar.maximum if _awaits_a_blow(table, character) else bar.maximum - bar.value


def _awaits_a_blow(table: LiveTable, character: Character) -> bool:
    """Healing lands after it, and nobody knows yet how much it will take."""
    return any(event.comes_before_blows_to(character.id) for event in table.context.world.waiting)
