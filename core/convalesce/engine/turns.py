"""The length of a turn."""

from convalesce.api.declarations import Plugin, options
from convalesce.api.fields import arg
from convalesce.api.hooks import hookimpl
from convalesce.api.text import Text
from convalesce.api.time import TURN, Duration
from convalesce.engine.context import Context

PLUGIN = "clock"
"""Options belong to plugins, so this module is one."""


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Clock"), switchable=False, gives_way=True)


@options
class ClockOptions:
    turn: Duration = arg(Text("The length of a turn"), default=TURN, minimum=1)


def turn_length(context: Context) -> int:
    """The usual one, if a third party's plugin has taken the id."""
    plugin = context.frame.rules.plugins.get(PLUGIN)
    return context.options(ClockOptions).turn if plugin and plugin.options is ClockOptions else TURN
