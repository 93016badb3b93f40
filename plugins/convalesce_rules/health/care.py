"""Standing care orders, and what they do to the weekly rolls."""

from collections.abc import Iterator
from typing import Literal

from convalesce import Character, Modifier, Orders, Text, arg, component, hookimpl
from convalesce_rules.health.points import Health
from convalesce_rules.shared_fields import RestOrder


@component("care", orders=True)
class Care(RestOrder):
    environment: Literal["ordinary", "adequate", "unsuitable"] = arg(
        "Environment", default="ordinary", synonyms={"normal": "ordinary", "inadapte": "unsuitable"}
    )
    medical: bool = arg("Medical care", default=False)
    hospital: bool | None = arg(
        "Hospital: medical care, full rest, an adequate place",
        default=None,
        stands_for={"medical": True, "rest": "full", "environment": "adequate"},
    )

    @staticmethod
    def applies(character: Character) -> bool:
        return character.has(Health)


COMPARED_ORDERS = (
    Orders(
        "bed_rest", Text("Bed rest"), {"rest": "full", "environment": "adequate", "medical": False}
    ),
    Orders("medical_care", Text("Medical care"), {"medical": True}),
    Orders(
        "on_the_run",
        Text("On the run"),
        {"rest": "none", "environment": "unsuitable", "medical": False},
    ),
)


@hookimpl
def modify_roll(character: Character, tags: frozenset[str]) -> Iterator[Modifier]:
    if "weekly" not in tags:
        return
    care = character.orders(Care)
    if care.rest == "full" and care.environment == "adequate":
        yield Modifier(Text("full rest in an adequate environment"), advantage=True)
    if care.medical:
        yield Modifier(Text("medical care"), advantage=True)
    if care.rest == "none" and care.environment == "unsuitable":
        yield Modifier(Text("no rest in an unsuitable environment"), disadvantage=True)
