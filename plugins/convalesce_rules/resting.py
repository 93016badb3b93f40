"""The order of how much a character rests, in any game. With none, a downtime gives no sleep."""

from convalesce import Character, Plugin, Text, component, hookimpl
from convalesce_rules.health import Care, Health
from convalesce_rules.shared_fields import RestOrder


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Resting"), switchable=False)


@component("convalesce.rest", orders=True)
class Rest(RestOrder):
    @staticmethod
    def applies(character: Character) -> bool:
        return not character.has(Health)


def rest_of(character: Character) -> str:
    """The order in force: "none", "partial" or "full"."""
    orders: RestOrder = (
        character.orders(Rest) if Rest.applies(character) else character.orders(Care)
    )
    return orders.rest


@hookimpl
def refuse(character: Character, action: str) -> Text | None:
    if action == "sleep" and rest_of(character) == "none":
        return Text("{name} has no chance to rest.", name=character.name)
    return None
