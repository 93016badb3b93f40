"""What plugins say about a character, as data for every view and tabletop to draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from attrs import define, field

from convalesce.api.text import Text

if TYPE_CHECKING:
    from convalesce.api.table import Character, Table


@define
class Fact:
    """A value under a name that is the same in every language. With a label, cards show it.

    The GM and the character's own player see everything; other players, what is `public`.
    """

    name: str
    value: int | bool | str | Sequence[str] | None
    label: Text | str | None = None
    public: bool = field(default=False, kw_only=True)


@define
class Box:
    """One box of a bar drawn as a track: what it is called, its mark, and what that means."""

    label: Text | str
    mark: str = ""
    meaning: Text | str = ""


@define
class Bar:
    """A gauge.

    A character has one `vital` bar: on a tabletop, lowering it is `damage` and raising it is
    `heal`. Editing any other bar is `set NAME=VALUE`. A `burden` is worse when it is higher.
    """

    name: str
    label: Text | str
    value: int
    maximum: int | None
    vital: bool = field(default=False, kw_only=True)
    burden: bool = field(default=False, kw_only=True)
    boxes: Sequence[Box] = field(default=(), kw_only=True)
    public: bool = field(default=False, kw_only=True)


@define
class Badge:
    """A state worth seeing at a glance."""

    name: str
    label: Text | str
    tone: Literal["info", "warning", "danger"] = "warning"
    public: bool = field(default=True, kw_only=True)


@define
class Action:
    """A button for a command on this character. Views ask for the arguments that are missing."""

    label: Text | str
    command: str
    args: Mapping[str, object] = field(factory=dict)


@define
class Due:
    """When a plugin next needs a character, why, and what to call at that time, if anything.

    With no `why`, it is not shown among what is due next.
    """

    at: int
    why: Text | str | None = None
    then: Callable[[Table, Character], None] | None = None
