"""Sanity points, the insanities that losing them brings, and months of therapy."""

from convalesce import Plugin, Risk, Text, hookimpl
from convalesce_rules.sanity import bouts, day, loss, mind, therapy
from convalesce_rules.sanity.loss import lose_sanity
from convalesce_rules.sanity.mind import Sanity

__all__ = ["Sanity", "lose_sanity"]


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Sanity"),
        requires=["restore"],
        after=["health", "major_wounds", "conditions", "dying"],
        forecast=[*therapy.COMPARED_ORDERS, Risk("permanent_insanity", Text("Permanent insanity"))],
        modules=[loss, mind, bouts, day, therapy],
        independent=True,
        only_when_due=True,
    )
