"""Small helpers for components and for the fields of `add` and `set`."""

from typing import Any

import attrs

from convalesce import Refused, Text


def given(fields: Any) -> dict[str, Any]:
    """The fields that are not None."""
    return attrs.asdict(fields, recurse=False, filter=lambda _, value: value is not None)


def require_within(fact: str, value: int, low: int, high: int | None = None) -> None:
    if high is not None and not low <= value <= high:
        reason = Text(
            "{fact} must be from {low} to {high}, not {value}.",
            fact=fact,
            low=low,
            high=high,
            value=value,
        )
        raise Refused(reason, field=fact)
    if value < low:
        reason = Text("{fact} must be {low} or more, not {value}.", fact=fact, low=low, value=value)
        raise Refused(reason, field=fact)
