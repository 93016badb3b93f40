"""Durations as people type them."""

import re
from typing import NamedTuple

from convalesce.api import limits
from convalesce.api.amounts import Amount
from convalesce.api.errors import Invalid, TwoReadings
from convalesce.api.letters import fold
from convalesce.api.text import Text
from convalesce.api.time import DAY, HOUR, MINUTE, MONTH, TURN, WEEK, YEAR


class Units(NamedTuple):
    """The seconds in those units whose length is the campaign's own."""

    turn: int = TURN
    month: int = MONTH
    year: int = YEAR


USUAL = Units()
_TURNS = ("turn", "turns", "round", "rounds")
_MONTHS = ("mo", "month", "months")
_YEARS = dict.fromkeys(("y", "yr", "yrs", "year", "years"), 1)
_YEARS |= {"decade": 10, "decades": 10, "century": 100, "centuries": 100}
_SPELLINGS = {
    1: "s sec secs second seconds",
    MINUTE: "m mn min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days night nights",
    WEEK: "w wk wks week weeks",
    2 * WEEK: "fortnight fortnights",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {"a": 1, "an": 1, "thirty": 30} | {w: n for n, w in enumerate(_COUNTING.split(), 1)}

_AND_A_HALF = r"( and a half\b)?"
_PART = (
    r"(?:([0-9]{1,15})(?:[.,]([0-9]{1,6}))?|([a-z]+)(?= ))"
    rf"{_AND_A_HALF} ?([a-z]*){_AND_A_HALF},? ?(?:and )?"
)
_REWORDINGS = (
    (r"^([0-9]+):([0-5][0-9])$", r"\1h\2"),
    (r"^([0-9]+):([0-5][0-9]):([0-5][0-9])$", r"\1h\2min\3s"),
    (r"^(?:half an? |(?:a )?half[- ]|1[/\u2044]2 ?)", "0.5 "),
    (r"^(?:a )?quarter of an ", "0.25 "),
    (r"^([0-9]{1,3}) ([0-9]{3})(?![0-9])", r"\1\2"),
)
_DICE = r"([0-9+*/x×() -]*d[0-9%][0-9d%+*/x×() -]*?)( ?)([a-z]+)"
_DAYS_OR_DICE = r"([0-9]+d(?:[2-68]|10|12|20|100))(m|mn|min|s|sec)"
_AFTER_DAYS = ("h", "hr", "hrs", "m", "mn", "min", "s", "sec")


def parse_duration(text: str, units: Units = USUAL) -> int:
    """Seconds in `8h`, `6h30`, `6,5h`, `1d12h`, `1:30` or `a week`."""
    if len(text) > limits.NAME_LENGTH:
        raise Invalid(Text("expected at most {limit} letters", limit=limits.NAME_LENGTH))
    folded = fold(text)
    if dice_in_duration(text, units) or re.search(r"[0-9]d[0-9]+ [a-z]", folded):
        raise Invalid(Text("expected a duration with no dice"))
    if capital := re.fullmatch(r"(?:.*[^0-9.,hH ])? ?([0-9]+) ?M", text.strip()):
        raise _minutes_or_months(int(capital[1]))
    for pattern, wording in _REWORDINGS:
        folded = re.sub(pattern, wording, folded)
    seconds = position = unit = 0
    while part := re.compile(_PART).match(folded, position):
        whole, decimals, spelt, half, word, other_half = part.groups(default="")
        if spelt and not (whole := str(_NUMBERS.get(spelt, ""))):
            break
        # Only hours may be followed by a bare number, as in 6h30.
        unit = _unit(word, units) if word else MINUTE * (unit == HOUR and int(whole) < 60)
        if not unit:
            break
        seconds += _times(whole, decimals, unit) + round(unit / 2) * bool(half or other_half)
        position = part.end()
    if not folded or position < len(folded):
        raise Invalid(Text("expected a duration with its unit, such as 8h, 6h30, 3d or 2w"))
    return seconds


def parse_typed_duration(text: str, units: Units) -> int:
    """The same, but for `1y6m` and `1d10m`, of which only a saved campaign is sure."""
    seconds = parse_duration(text, units)
    if found := re.search(r"[0-9] ?(?:y|yrs?|years?),? ?([0-9]+) ?m\b", fold(text)):
        raise _minutes_or_months(int(found[1]))
    if found := re.fullmatch(_DAYS_OR_DICE, fold(text)):
        dice = Text("the dice “{dice} {unit}”", dice=found[1], unit=found[2])
        raise TwoReadings(Text.duration(seconds), dice)
    return seconds


def dice_in_duration(text: str, units: Units) -> tuple[Amount, int] | None:
    """The dice of `1d6 hours`, and the seconds in their unit. `1d12h` is a day and a half."""
    found = re.fullmatch(_DICE, fold(text)) if len(text) <= limits.NAME_LENGTH else None
    if not (found and (unit := _unit(found[3], units))):
        return None
    if re.fullmatch("[0-9]+d[0-9]+", found[1]) and not found[2] and found[3] in _AFTER_DAYS:
        return None
    return Amount.parse(found[1]), unit


def _unit(word: str, units: Units) -> int:
    if word in _TURNS:
        return units.turn
    if word in _MONTHS:
        return units.month
    return _UNITS.get(word) or _YEARS.get(word, 0) * units.year


def _times(whole: str, decimals: str, unit: int) -> int:
    seconds: int = round(int(whole + decimals) * unit / 10 ** len(decimals))
    if len(decimals) == 3 and 0 < int(whole) < 1000:  # English and French swap the two marks.
        raise TwoReadings(Text.duration(seconds), Text.duration(int(whole + decimals) * unit))
    return seconds


def _minutes_or_months(count: int) -> Invalid:
    return TwoReadings(
        Text("{count} minute ({count}min)", "{count} minutes ({count}min)", count=count),
        Text("{count} month ({count}mo)", "{count} months ({count}mo)", count=count),
    )


def spell_duration(seconds: int) -> str:
    """The short form that `parse_duration` reads back: `1d12h`. No calendar changes its units."""
    spelt = ""
    for size, unit in (WEEK, "w"), (DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s"):
        count, seconds = divmod(seconds, size)
        if count:
            spelt += f"{count}{unit}"
    if re.fullmatch(_DAYS_OR_DICE, spelt):
        return spelt.replace("d", "d ")
    return spelt or "0s"
