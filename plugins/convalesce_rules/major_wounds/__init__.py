"""A heavy blow leaves a wound that heals by a weekly Physique roll, or leaves its mark."""

from convalesce import Plugin, Risk, Text, hookimpl
from convalesce_rules.major_wounds import contractors, injuries, rule, variants, weeks, wounds
from convalesce_rules.major_wounds.wounds import Wounds

__all__ = ["Wounds"]


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Major wounds"),
        requires=["health"],
        forecast=[Risk("lasting_injury", Text("Lasting injury"))],
        modules=[contractors, injuries, rule, variants, weeks, wounds],
        independent=True,
        only_when_due=True,
    )
