"""The health levels, and how many boxes and what penalty a character has at each."""

import re
from typing import NamedTuple

from convalesce import Refused, Text


class Level(NamedTuple):
    name: str
    label: Text
    penalty: int | None


LEVELS = (
    Level("healthy", Text("Healthy"), 0),
    Level("bruised", Text("Bruised"), 0),
    Level("hurt", Text("Hurt"), -1),
    Level("injured", Text("Injured"), -1),
    Level("wounded", Text("Wounded"), -2),
    Level("mauled", Text("Mauled"), -2),
    Level("crippled", Text("Crippled"), -5),
    Level("incapacitated", Text("Incapacitated"), None),
)
WOUNDED = 4
_MOST_BOXES = 99

USUAL_TRACK = (1,) * len(LEVELS[1:])
USUAL_PENALTIES = tuple(level.penalty or 0 for level in LEVELS[1:-1])


def read_penalties(text: str) -> tuple[int, ...]:
    """People write a penalty of two dice as 2 or as -2."""
    return tuple(-abs(number) for number in read_numbers(text))


def read_numbers(text: str) -> tuple[int, ...]:
    """None at all if any word is not one, which `require_fitting` then refuses."""
    words = re.split(r"\s*[,;/]\s*|\s+", text.replace("−", "-"))
    readable = all(re.fullmatch(r"-?[0-9]{1,2}", word) for word in words)
    return tuple(map(int, words)) if readable else ()


def spell(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def require_fitting(track: tuple[int, ...], penalties: tuple[int, ...]) -> None:
    if (
        len(track) != len(USUAL_TRACK)
        or min(track) < 0
        or max(track) > _MOST_BOXES
        or not track[-1]
    ):
        reason = Text(
            "A track is seven numbers from 0 to 99: the boxes at each level from Bruised to "
            "Incapacitated, which needs at least one. For example: 2,1,0,1,0,1,1"
        )
        raise Refused(reason, field="track")
    if len(penalties) != len(USUAL_PENALTIES):
        reason = Text(
            "Penalties are six numbers, one for each level from Bruised to Crippled. "
            "For example: 0,-1,-1,-2,-2,-5"
        )
        raise Refused(reason, field="penalties")
