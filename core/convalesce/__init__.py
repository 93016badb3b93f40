"""The plugin API: all that a rule needs, and all that stays stable."""

from convalesce.api.amounts import Amount
from convalesce.api.audience import Audience
from convalesce.api.declarations import (
    Cost,
    Orders,
    Plugin,
    Preset,
    Risk,
    command,
    component,
    extends,
    options,
)
from convalesce.api.descriptions import Action, Badge, Bar, Box, Due, Fact
from convalesce.api.dice import Dice, Modifier, Rolled
from convalesce.api.effect import Effect
from convalesce.api.errors import Refused
from convalesce.api.fields import Added, CharacterId, arg
from convalesce.api.hooks import hookimpl, hookspec
from convalesce.api.letters import fold
from convalesce.api.stats import Stat
from convalesce.api.table import Character, Table
from convalesce.api.text import Text
from convalesce.api.time import (
    DAY,
    HOUR,
    MONTH,
    TURN,
    WEEK,
    YEAR,
    Date,
    Duration,
    Moment,
    TimeOfDay,
)

__all__ = [
    "DAY",
    "HOUR",
    "MONTH",
    "TURN",
    "WEEK",
    "YEAR",
    "Action",
    "Added",
    "Amount",
    "Audience",
    "Badge",
    "Bar",
    "Box",
    "Character",
    "CharacterId",
    "Cost",
    "Date",
    "Dice",
    "Due",
    "Duration",
    "Effect",
    "Fact",
    "Modifier",
    "Moment",
    "Orders",
    "Plugin",
    "Preset",
    "Refused",
    "Risk",
    "Rolled",
    "Stat",
    "Table",
    "Text",
    "TimeOfDay",
    "arg",
    "command",
    "component",
    "extends",
    "fold",
    "hookimpl",
    "hookspec",
    "options",
]
