"""Small helpers for components and for the fields of commands."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, get_args

import attrs

from convalesce import Audience, Character, Fact, Refused, Text, arg

_AUDIENCE_WORDS = {
    **dict.fromkeys(["everyone", "tous", "tout le monde"], "all"),
    **dict.fromkeys(["player", "joueur"], "owner"),
    **dict.fromkeys(["mj", "secret"], "gm"),
}


def seen_by_field(label: Text | str = "Who sees it") -> Any:
    """The field `seen_by`. Left out, it means the GM and the character's own player."""
    return arg(label, default=None, synonyms=_AUDIENCE_WORDS)


def characters_field() -> Any:
    """The field `characters`, which a program may also give as one `character`."""
    return arg(Text("Characters"), aliases=["character"])


def for_those_who_can(characters: Sequence[Character], act: Callable[[Character], object]) -> None:
    """Pass over those for whom it is refused, unless that is all of them.

    `act` must refuse before it changes anything.
    """
    refusals = []
    for character in characters:
        try:
            act(character)
        except Refused as refusal:
            refusals.append(refusal)
            character.log(Text("Passed over: {reason}", reason=refusal.reason), audience="gm")
    if len(refusals) == len(characters):
        raise refusals[0]


def names_by_audience(fact: str, names: Mapping[str, Audience]) -> Iterator[Fact]:
    """A list of names as one fact, in which each viewer finds those that they may know."""
    known: list[Audience] = []
    for audience in get_args(Audience):
        known.append(audience)
        if audience == "all" or audience in names.values():
            yield Fact(fact, [name for name in names if names[name] in known], audience=audience)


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
