"""Blood pools: feeding, spending, mending wounds, and the cost of each night."""

from convalesce import Cost, Plugin, Text, hookimpl
from convalesce_rules.blood import nights, pool, rule, spending, vessels
from convalesce_rules.blood.pool import Blood, full_pool

__all__ = ["Blood", "full_pool"]


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Blood"),
        requires=["health_ladder"],
        forecast=[Cost("blood_spent", Text("Blood spent")), *nights.COMPARED_ORDERS],
        modules=[nights, pool, rule, spending, vessels],
        independent=True,
        only_when_due=True,
    )
