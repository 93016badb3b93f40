"""Blood pools: feeding, spending, mending wounds, and the cost of each night."""

from convalesce import Cost, Plugin, Text, hookimpl
from convalesce_rules.blood.mending import Mend
from convalesce_rules.blood.nights import COMPARED_ORDERS, Options, Upkeep, next_due, on_day_end
from convalesce_rules.blood.pool import AddBlood, Blood, SetBlood, describe, on_change
from convalesce_rules.blood.spending import Feed, Spend

__all__ = [
    "AddBlood",
    "Blood",
    "Feed",
    "Mend",
    "Options",
    "SetBlood",
    "Spend",
    "Upkeep",
    "describe",
    "next_due",
    "on_change",
    "on_day_end",
]


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Blood"),
        requires=["health_ladder"],
        forecast=[Cost("blood_spent", Text("Blood spent")), *COMPARED_ORDERS],
        independent=True,
    )
