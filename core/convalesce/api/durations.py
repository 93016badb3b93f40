"""Durations as people type them, in English or French."""

import re

from convalesce.api import limits
from convalesce.api.errors import Invalid
from convalesce.api.letters import fold
from convalesce.api.text import Text
from convalesce.api.time import DAY, HOUR, MINUTE, MONTH, TURN, WEEK, YEAR

_SPELLINGS = {
    1: "s sec secs second seconds seconde secondes",
    TURN: "turn turns tour tours round rounds",
    MINUTE: "m mn min mins minute minutes",
    HOUR: "h hr hrs hour hours heure heures",
    DAY: "d day days j jour jours",
    WEEK: "w wk wks week weeks sem semaine semaines",
    MONTH: "mo month months mois",
    YEAR: "y yr yrs year years a an ans annee annees",
}
_UNITS = {word: seconds for seconds, words in _SPELLINGS.items() for word in words.split()}
_PART = re.compile(r"([0-9]{1,15})(?:[.,]([0-9]{1,6}))? ?([a-z]*),? ?(?:and |et )?")


def parse_duration(text: str) -> int:
    """Seconds in `8h`, `6h30`, `6,5h`, `1d12h` or `2 semaines`."""
    folded = fold(text) if len(text) <= limits.NAME_LENGTH else ""
    seconds = position = unit = 0
    while part := _PART.match(folded, position):
        whole, decimals, word = part.groups(default="")
        # Only hours may be followed by a bare number, as in 6h30.
        unit = _UNITS.get(word, 0) if word else MINUTE * (unit == HOUR and int(whole) < 60)
        if not unit:
            break
        seconds += round(int(whole + decimals) * unit / 10 ** len(decimals))
        position = part.end()
    if not folded or position < len(folded):
        raise Invalid(Text("expected a duration with its unit, such as 8h, 6h30, 3d or 2w"))
    return seconds


def spell_duration(seconds: int) -> str:
    """The short form that `parse_duration` reads back: `1d12h`."""
    spelt = ""
    for size, unit in (YEAR, "y"), (WEEK, "w"), (DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s"):
        count, seconds = divmod(seconds, size)
        if count:
            spelt += f"{count}{unit}"
    return spelt or "0s"
