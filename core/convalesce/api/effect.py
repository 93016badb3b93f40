"""A blow or some healing, on its way to a character."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

from attrs import evolve, field, frozen

from convalesce.api.checks import require_whole
from convalesce.api.dice import Rolled
from convalesce.api.fields import Json, build

T = TypeVar("T")

FROM_THE_GM = "gm"


@frozen
class Effect:
    """How much, and the fields that plugins add to `damage` or `heal`.

    `origin` is the id of the plugin that dealt it, or "gm". The rest is for the line that the
    vital bar's plugin writes: the dice behind the amount, whether it is `routine`, and the
    options that decided it.
    """

    amount: int
    fields: Mapping[str, Json] = field(factory=dict)
    origin: str = field(default="", kw_only=True)
    rolled: Rolled | None = field(default=None, kw_only=True)
    routine: bool = field(default=False, kw_only=True)
    options: Sequence[str] = field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        require_whole("amount", self.amount)

    def read(self, extension: type[T]) -> T:
        """The fields of one `extends` class, with its defaults for those not given."""
        return build(extension, self.fields)

    def with_amount(self, amount: int) -> Effect:
        """The same effect, made larger or smaller."""
        return evolve(self, amount=max(0, amount))

    def with_fields(self, **fields: Json) -> Effect:
        """The same effect, with more fields or other values for them."""
        return evolve(self, fields={**self.fields, **fields})
