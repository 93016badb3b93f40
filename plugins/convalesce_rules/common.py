"""Small helpers for components and for the fields of `add` and `set`."""

from typing import Any

import attrs

from convalesce import Refused, Text


def given(fields: Any) -> dict[str, Any]:
    """The fields that are not None."""
    return attrs.asdict(fields, recurse=False, filter=lambda _, value: value is not None)


def require_within(
    fact: str, value: int, low: int, high: int | None = None, *, label: str = ""
) -> None:
    """`label` is that of the fact's field, if it is not the fact's name with a capital."""
    if low <= value and (high is None or value <= high):
        return
    term = Text.term(Text("“{words}”", words=Text(label or fact.capitalize())), fact)
    reason = Text("{fact} must be {low} or more, not {value}.", fact=term, low=low, value=value)
    if high is not None:
        reason = Text(
            "{fact} must be from {low} to {high}, not {value}.",
            fact=term,
            low=low,
            high=high,
            value=value,
        )
    raise Refused(reason, field=fact)
