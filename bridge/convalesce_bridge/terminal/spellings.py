"""What a GM in a hurry types: no quotes, and the words that the screen showed."""

import re
from collections.abc import Sequence

from convalesce import fold
from convalesce.campaign import (
    Field,
    Invalid,
    Json,
    Translator,
    choice_label,
    parse_duration,
    split_names,
)
from convalesce_bridge.terminal.app import App

_MOST_WORDS_IN_A_NAME = 8


def join_durations(words: Sequence[str]) -> list[str]:
    """`advance 2 weeks`."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1][-1:].isdigit() and word.isalpha() and _lasts(joined[-1], word):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _lasts(number: str, unit: str) -> bool:
    try:
        return bool(parse_duration(f"{number} {unit}"))
    except Invalid:
        return False


def join_names(app: App, words: Sequence[str]) -> list[str]:
    """`damage Thug 1 3`. Words that all name someone as they stand are left apart."""
    if len(words) < 2:
        return list(words)
    characters = app.campaign.characters

    def known(*run: str) -> bool:
        return all(map(characters.id_named, split_names(characters, [" ".join(run)])))

    if all(map(known, words)):
        return list(words)
    names, left = [], list(words)
    while left:
        lengths = range(min(len(left), _MOST_WORDS_IN_A_NAME), 1, -1)
        length = next((length for length in lengths if known(*left[:length])), 1)
        names.append(" ".join(left[:length]))
        del left[:length]
    return names


def value(say: Translator, field: Field, words: str) -> Json:
    """`--nature goule`; and `--type létal`, whose label is a plural."""
    if field.choices and words not in field.choices:
        labels = {_stem(say(choice_label(choice))): choice for choice in field.choices}
        words = labels.get(_stem(words), words) if len(labels) == len(field.choices) else words
    return field.from_words(words)


def fact(say: Translator, field: Field, words: str) -> Json:
    """`stress=+1` is a change. So is `stress=-1`, unless the fact itself can be negative."""
    signs = ("+", "-") if field.minimum >= 0 else ("+",)
    changes = field.kind == "number" and words.strip().startswith(signs)
    return words if changes else value(say, field, words)


def _stem(words: str) -> str:
    return re.sub(r"aux$", "al", fold(words)).removesuffix("s")


def field_named(
    say: Translator, fields: Sequence[tuple[str, Field]], words: str
) -> tuple[str, Field] | None:
    """`set Ana santé=3`."""
    named = [pair for pair in fields if pair[1].name == words.strip().replace("-", "_")]
    labelled = [(plugin, f) for plugin, f in fields if fold(say.by(plugin)(f.label)) == fold(words)]
    return next(iter(named + labelled), None)
