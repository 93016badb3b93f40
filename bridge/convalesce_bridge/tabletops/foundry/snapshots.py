"""What the module says of an actor."""

from __future__ import annotations

from typing import Literal

from attrs import Factory, field, frozen, validators

from convalesce.api.fields import Json


@frozen
class Snapshot:
    """An actor as the module sees it. `data` has the shape of an exported file."""

    uuid: str
    data: dict[str, Json]
    token: bool = False
    """Whether it belongs to one unlinked token."""
    player_owned: bool = False
    base: Snapshot | None = None
    """The actor that an unlinked token is a copy of."""


@frozen
class ActorParams:
    uuid: str


@frozen
class Report:
    actor: Snapshot
    latest: bool = True
    """Whether the actor is still so. Otherwise nothing is written to it yet."""
    unheard: bool = False
    """Whether no GM's tab was there to hear its edits one by one."""
    signals: list[str] = Factory(list)
    answer: str | None = None
    amount: int | None = field(default=None, validator=validators.optional(validators.ge(0)))
    """The GM's reply to a question: an `answer` among its choices, or else an `amount`."""
    keep: dict[str, Literal["ours", "theirs"]] = Factory(dict)
    """The GM's choice for each conflict."""
