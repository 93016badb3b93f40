"""The hooks. Plugins are called after those that they require or follow, then by id."""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

from collections.abc import Iterable

import pluggy

from convalesce.api.declarations import Plugin
from convalesce.api.descriptions import Due, Item
from convalesce.api.dice import Modifier
from convalesce.api.effect import Effect
from convalesce.api.table import Character, Table
from convalesce.api.text import Text
from convalesce.api.vocabulary import Entries, Vocabulary

PROJECT = "convalesce"

hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)


# What a plugin brings


@hookspec
def declare() -> Plugin:
    """Give the plugin's title, requirements and presets."""


@hookspec
def declare_from(vocabulary: Vocabulary) -> Iterable[object]:
    """Give the commands, added fields and hooks that the campaign's entries call for."""


@hookspec
def check_entries(table: Table, changed: Entries) -> Iterable[Text]:
    """Refuse these new entries if one of this plugin's is faulty. Else say what each does."""


@hookspec
def sheet_adapters() -> Iterable[object]:
    """Give adapters between a game system's actor sheets and characters."""


# What a plugin is asked


@hookspec
def describe(table: Table, character: Character) -> Iterable[Item]:
    """Say what views show of this character. Change nothing, and do not read the clock."""


@hookspec
def describe_table(table: Table) -> Iterable[Item]:
    """Say what views show of the table. Change nothing."""


@hookspec
def next_due(table: Table, character: Character) -> Iterable[Due]:
    """Say what is due next for this character. Change nothing."""


@hookspec
def next_table_due(table: Table) -> Iterable[Due]:
    """Say what is due next for the table. Change nothing."""


@hookspec
def daylight(table: Table) -> tuple[int, int] | None:
    """Give dawn and dusk, in seconds past midnight. The last plugin that answers decides."""


@hookspec
def month_and_year(table: Table) -> tuple[int, int] | None:
    """Give the days in a month and in a year. The last plugin that answers decides."""


@hookspec
def tell_day(table: Table, day: int) -> Text | None:
    """Name a day, counted from 1, wherever a time is told. Read nothing but options."""


@hookspec
def read_day(table: Table, words: str, forwards: bool) -> int | None:
    """Give the day that these folded words name: if several, the next, or else the last."""


@hookspec(firstresult=True)
def refuse(table: Table, character: Character, action: str) -> Text | str | None:
    """Give a reason why this character cannot do, or undergo, a command or another action."""


@hookspec
def modify_roll(table: Table, character: Character, tags: frozenset[str]) -> Iterable[Modifier]:
    """Say what bears on a roll that has these tags."""


@hookspec
def needs_healing(table: Table, character: Character) -> bool:
    """Say whether anything is left to heal. A forecast stops when no plugin says so."""


@hookspec
def drop_secrets(table: Table, character: Character) -> None:
    """Take away what is for the GM alone. It is called on a copy, for a player's forecast."""


# Blows and healing


@hookspec
def adjust_blow(table: Table, character: Character, blow: Effect) -> Effect | None:
    """Return the blow as it should land. Each plugin gets what the one before returned."""


@hookspec
def apply_blow(table: Table, character: Character, blow: Effect) -> None:
    """Mark the blow. For plugins that keep a vital bar."""


@hookspec
def on_damage(table: Table, character: Character, blow: Effect) -> None:
    """A blow has landed, and the character is alive."""


@hookspec
def adjust_healing(table: Table, character: Character, healing: Effect) -> Effect | None:
    """Return the healing as it should land. Each plugin gets what the one before returned."""


@hookspec
def apply_healing(table: Table, character: Character, healing: Effect) -> None:
    """Mark the healing. For plugins that keep a vital bar."""


@hookspec
def on_heal(table: Table, character: Character, healing: Effect) -> None:
    """Healing has been marked."""


# What happens to a character


@hookspec
def on_turn_end(table: Table, character: Character) -> None:
    """The GM has ended a turn. Skips do not count turns."""


@hookspec
def on_day_end(table: Table, character: Character) -> None:
    """It is midnight."""


@hookspec
def on_week_end(table: Table, character: Character) -> None:
    """Day 7, 14, 21... has ended."""


@hookspec
def on_rest(table: Table, character: Character, duration: int) -> None:
    """A rest of so many seconds has ended."""


@hookspec
def on_day_of_rest(table: Table, character: Character, duration: int) -> None:
    """A rest has lasted another 24 hours, so many seconds in all, and goes on."""


@hookspec
def on_death(table: Table, character: Character) -> None:
    """The character has died, by a rule or by the GM's word."""


@hookspec
def on_revive(table: Table, character: Character) -> None:
    """The GM has reversed a death."""


@hookspec
def on_enable(table: Table, character: Character) -> None:
    """This plugin has been switched on. Its data may be older than the rest of the character."""


@hookspec
def on_change(table: Table, character: Character) -> None:
    """The character, or the rules, changed. Called last, and again until nothing changes."""


# What happens to the table


@hookspec
def on_table_turn_end(table: Table) -> None:
    """The GM has ended a turn."""


@hookspec
def on_table_day_end(table: Table) -> None:
    """It is midnight."""


@hookspec
def on_table_week_end(table: Table) -> None:
    """Day 7, 14, 21... has ended."""


@hookspec
def on_combat_start(table: Table) -> None:
    """A combat has started."""


@hookspec
def on_combat_end(table: Table) -> None:
    """A combat has ended."""
