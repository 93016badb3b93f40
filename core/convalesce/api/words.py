"""The words that people type for a switch, a choice or a time of day."""

import re
from collections.abc import Iterable

from convalesce.api.errors import Invalid
from convalesce.api.letters import fold
from convalesce.api.text import Text
from convalesce.api.time import HOUR, MINUTE

SWITCH_WORDS = dict.fromkeys(["true", "yes", "on", "vrai", "oui"], True) | dict.fromkeys(
    ["false", "no", "off", "faux", "non"], False
)
UNSET_WORDS = {"none", "off", "unset", "null", "aucun"}
ALL_WORDS = {"all", "full", "tout", "tous", "toute", "toutes"}

TIME_OF_DAY = (
    r"[0-9]{1,2}(?:[:.][0-5][0-9])? ?[ap]\.?m\.?"
    r"|[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9])?"
    r"|[0-9]{1,2} ?h(?:eures?)?(?: ?[0-5][0-9])?"
    r"|noon|midday|midi|midnight|minuit"
)
_NAMED_HOURS = {"noon": 12, "midday": 12, "midi": 12, "midnight": 24, "minuit": 24}
_SHORTEST_ABBREVIATION = 3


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


def parse_time_of_day(words: str) -> int:
    """Seconds past midnight in `21:00`, `21h30`, `9pm` or `noon`. Midnight ends the day."""
    folded = fold(words)
    if re.fullmatch(TIME_OF_DAY, folded):
        if folded in _NAMED_HOURS:
            return _NAMED_HOURS[folded] * HOUR
        hours, minutes, seconds, *_ = *map(int, re.findall("[0-9]+", folded)), 0, 0
        half = re.search(r"([ap])\.?m", folded)
        if half and 1 <= hours <= 12:
            return (hours % 12 + 12 * (half[1] == "p")) * HOUR + minutes * MINUTE
        if not half and (hours, minutes, seconds) <= (24, 0, 0):
            return hours * HOUR + minutes * MINUTE + seconds
    raise Invalid(Text("expected a time of day, such as 21:00, 21h30 or 9pm"))
