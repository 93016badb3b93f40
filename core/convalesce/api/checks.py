"""Catching a rule's wrong value where it is made, before it can be saved or sent."""

from collections.abc import Collection


def require_whole(name: str, value: object) -> None:
    if type(value) is not int:
        raise TypeError(f"{name} must be a whole number, not {value!r}")


def require_among(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
