"""The hooks. Plugins are called after those that they require or follow, then by id."""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

import pluggy
from attrs import field, frozen

from convalesce.api.fields import Json, build
from convalesce.api.slips import require_whole

if TYPE_CHECKING:
    from convalesce.api.declarations import Plugin
    from convalesce.api.descriptions import Action, Badge, Bar, Due, Fact
    from convalesce.api.dice import Modifier
    from convalesce.api.table import Character, Table
    from convalesce.api.text import Text

T = TypeVar("T")
PROJECT = "convalesce"

hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)


@frozen
class Effect:
    """A blow or some healing: how much, and the fields that plugins add to those commands."""

    amount: int
    fields: Mapping[str, Json] = field(factory=dict)

    def __attrs_post_init__(self) -> None:
        require_whole("amount", self.amount)

    def read(self, extension: type[T]) -> T:
        """The fields of one `extends` class, with its defaults for those not given."""
        return build(extension, self.fields)

    def with_amount(self, amount: int) -> Effect:
        """The same effect, made larger or smaller."""
        return Effect(max(0, amount), self.fields)


@hookspec
def declare() -> Plugin:
    """Give the plugin's title, requirements and presets."""


@hookspec
def sheet_adapters() -> Iterable[object]:
    """Give adapters between a game system's actor sheets and characters."""


@hookspec
def tabletops() -> Iterable[object]:
    """Give the tabletops that `serve` can keep in sync."""


@hookspec
def describe(table: Table, character: Character) -> Iterable[Fact | Bar | Badge | Action]:
    """Say what views show of this character. Change nothing, and do not read the clock."""


@hookspec
def next_due(table: Table, character: Character) -> Iterable[Due]:
    """Say when the plugin next needs this character. Change nothing.

    A plugin without this hook gets every day's end, week's end and night of downtime.
    """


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
def adjust_blow(table: Table, character: Character, blow: Effect) -> Effect | None:
    """Return the blow as it should land. Each plugin gets what the one before returned."""


@hookspec
def apply_blow(table: Table, character: Character, blow: Effect) -> None:
    """Mark the blow. For plugins that keep a vital bar."""


@hookspec
def apply_healing(table: Table, character: Character, healing: Effect) -> None:
    """Mark the healing. For plugins that keep a vital bar."""


@hookspec
def on_damage(table: Table, character: Character, blow: Effect) -> None:
    """A blow has landed, and the character is alive."""


@hookspec
def on_heal(table: Table, character: Character, healing: Effect) -> None:
    """Healing has been marked."""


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
def on_revive(table: Table, character: Character) -> None:
    """The GM has reversed a death."""


@hookspec
def on_change(table: Table, character: Character) -> None:
    """The character, or the rules, changed. Called last, and again until nothing changes."""
