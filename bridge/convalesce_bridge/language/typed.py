"""The words that people type for a switch, a number or a choice."""

import re
from collections.abc import Callable, Iterable

from attrs import evolve

from convalesce import Text, fold
from convalesce.api.fields import ALL, ALL_WORDS, Field, Json
from convalesce_bridge.language.french import in_english

SWITCH_WORDS = dict.fromkeys(["true", "yes", "on", "vrai", "oui"], True) | dict.fromkeys(
    ["false", "no", "off", "faux", "non"], False
)
UNSET_WORDS = {"none", "off", "unset", "null", "aucun"}
_SHORTEST_ABBREVIATION = 3


def from_words(field: Field, words: str, *translators: Callable[[Text], str]) -> Json:
    """The JSON meant by what someone typed. What makes no sense is left for `read`.

    A choice may be given by its label, as any of the `translators` says it.
    """
    lowered = words.strip().lower()
    if field.kind == "switch":
        return SWITCH_WORDS.get(lowered, words)
    if (
        field.nullable
        and field.kind not in ("text", "choices")
        and lowered in UNSET_WORDS - set(field.choices)
    ):
        return None
    if field.kind == "choices":
        one = evolve(field, kind="choice", nullable=False)
        named = [] if lowered in UNSET_WORDS - set(field.choices) else re.split("[,;]", words)
        return [from_words(one, word.strip(), *translators) for word in named if word.strip()]
    if field.takes_all and in_english("number", lowered) in ALL_WORDS:
        return ALL
    is_change = field.adds_to and lowered.startswith(("+", "-"))
    if (
        field.kind in ("number", "amount")
        and not is_change
        and re.fullmatch(r"[+-]?[0-9]{1,30}", lowered)
    ):
        return int(lowered)
    if words in field.choices or not field.choices:
        return words
    spellings = [(choice, choice) for choice in field.choices]
    others = [(say(field.label_of(each)), each) for say in translators for each in field.choices]
    return (
        choice_meant(words, spellings, abbreviated=False)
        or choice_meant(words, [*spellings, *others, *field.synonyms], abbreviated=True)
        or words
    )


def choice_meant(
    words: str, spellings: Iterable[tuple[str, str]], *, abbreviated: bool
) -> str | None:
    """The one choice that is spelt so, or else inflected so, or else begins so.

    Each of the `spellings` is some words, and the choice that they mean.
    """
    typed, known = _plain(words), [(_plain(spelt), choice) for spelt, choice in spellings]
    abbreviated = abbreviated and len(typed) >= _SHORTEST_ABBREVIATION
    for meant in (
        {choice for spelt, choice in known if spelt == typed},
        {choice for spelt, choice in known if _stem(spelt) == _stem(typed)},
        {choice for spelt, choice in known if abbreviated and spelt.startswith(typed)},
    ):
        if meant:
            return meant.pop() if len(meant) == 1 else None
    return None


def _plain(words: str) -> str:
    return fold(re.sub("[-_]", " ", words))


def _stem(words: str) -> str:
    """A label may be a plural or a feminine, as `létaux` is for `létal`."""
    return re.sub(r"(?<=..)e?s?$", "", re.sub(r"aux$", "al", words), count=1)
