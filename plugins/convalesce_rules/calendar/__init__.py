"""Tell time in real dates or in those of your world, and say when the sun rises and sets."""

from convalesce import Plugin, Text, hookimpl
from convalesce_rules.calendar import days


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Calendar"),
        modules=[days],
        independent=True,
        only_when_due=True,
    )
