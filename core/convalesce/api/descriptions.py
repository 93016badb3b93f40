"""What plugins say about a character or the table, as data for every view and tabletop to draw."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import define, field

from convalesce.api.checks import require_among, require_whole
from convalesce.api.text import Text

_SCALARS = (int, str, type(None))


@define
class Fact:
    """A value under a name that is the same in every language. With a label, cards show it.

    The GM and the character's own player see everything; other players, what is `public`.
    """

    name: str
    value: int | bool | str | Sequence[str] | None
    label: Text | str | None = None
    public: bool = field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        value = self.value = list(self.value) if isinstance(self.value, tuple) else self.value
        if not (isinstance(value, _SCALARS) or _are_strings(value)):
            raise TypeError(
                f"a fact is an int, a bool, a str, a list of str or None, not {value!r}"
            )


def _are_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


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

    def __attrs_post_init__(self) -> None:
        require_whole("value", self.value)
        require_whole("maximum", self.maximum or 0)


@define
class Badge:
    """A state worth seeing at a glance. With `until`, views tell how long it has left."""

    name: str
    label: Text | str
    tone: Literal["info", "warning", "danger"] = "warning"
    public: bool = field(default=True, kw_only=True)
    until: int | None = field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        require_whole("until", self.until or 0)
        require_among("tone", self.tone, ("info", "warning", "danger"))


@define
class Action:
    """A button for a command on this character. Views ask for the arguments that are missing."""

    label: Text | str
    command: str
    args: Mapping[str, object] = field(factory=dict)


Item: TypeAlias = Fact | Bar | Badge | Action


@define
class Due:
    """When a plugin next needs a character, why, and what to call at that time, if anything.

    With no `why`, it is not shown among what is due next. `then` takes the table and the
    character, or for the table's own timers the table alone.
    """

    at: int
    why: Text | str | None = None
    then: Callable[..., None] | None = None

    def __attrs_post_init__(self) -> None:
        require_whole("at", self.at)
