"""What plugins say about a character or the table, as data for every view and tabletop to draw."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from attrs import Factory, define, field

from convalesce.api.audience import AUDIENCES, Audience, narrower
from convalesce.api.checks import require_among, require_whole
from convalesce.api.text import Text

_SCALARS = (int, str, type(None))


def _check_audience(_item: object, _field: object, audience: str) -> None:
    require_among("audience", audience, AUDIENCES)


_AS_PUBLIC_SAYS = Factory(lambda item: "all" if item.public else "owner", takes_self=True)


@define
class Fact:
    """A value under a name that is the same in every language. With a label, cards show it.

    Its `audience` is the owner, or everyone if it is `public`. A plugin may give one fact once
    for each audience, and a viewer gets the most private that they may know.
    """

    name: str
    value: int | bool | str | Sequence[str] | None
    label: Text | str | None = None
    public: bool = field(default=False, kw_only=True)
    audience: Audience = field(default=_AS_PUBLIC_SAYS, kw_only=True, validator=_check_audience)

    def __attrs_post_init__(self) -> None:
        self.public = self.audience == "all"
        value = self.value = list(self.value) if isinstance(self.value, tuple) else self.value
        if not (isinstance(value, _SCALARS) or _are_strings(value)):
            raise TypeError(
                f"a fact is an int, a bool, a str, a list of str or None, not {value!r}"
            )


def values_of(facts: Iterable[Fact]) -> dict[str, Any]:
    """By name. Of a fact that is given for several audiences, the most private counts."""
    chosen: dict[str, Fact] = {}
    for fact in facts:
        earlier = chosen.get(fact.name)
        if earlier is None or narrower(earlier.audience, fact.audience) == fact.audience:
            chosen[fact.name] = fact
    return {name: fact.value for name, fact in chosen.items()}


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
    audience: Audience = field(default=_AS_PUBLIC_SAYS, kw_only=True, validator=_check_audience)

    def __attrs_post_init__(self) -> None:
        self.public = self.audience == "all"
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
    audience: Audience = field(default=_AS_PUBLIC_SAYS, kw_only=True, validator=_check_audience)

    def __attrs_post_init__(self) -> None:
        self.public = self.audience == "all"
        require_whole("until", self.until or 0)
        require_among("tone", self.tone, ("info", "warning", "danger"))


@define
class Action:
    """A button for a command on this character. Views ask for the arguments that are missing.

    It stands `beside` the fact or the bar of that name, if one is given. One that is `pressing`
    is what the character's state calls for, so a card shows it before the others. One that `asks`
    opens its form even if nothing is missing. With the `audience` "all", other players have it
    too, if the command takes this character as a `target`.
    """

    label: Text | str
    command: str
    args: Mapping[str, object] = field(factory=dict)
    beside: str = field(default="", kw_only=True)
    pressing: bool = field(default=False, kw_only=True)
    asks: bool = field(default=False, kw_only=True)
    audience: Audience = field(default="owner", kw_only=True, validator=_check_audience)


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
    audience: Audience = field(default="owner", kw_only=True, validator=_check_audience)

    def __attrs_post_init__(self) -> None:
        require_whole("at", self.at)
