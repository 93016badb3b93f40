"""Characters exported as JSON from the Mothership Companion app."""

import re
from typing import Any

from convalesce.sheets import Document
from convalesce_rules.sheets.common import extra


def as_actor(file: Document) -> dict[str, Any] | None:
    if file.get("maxHealth") is None or file.get("maxWounds") is None:
        return None
    conditions = [
        _condition(_in_words(each.text("conditionType"))) for each in file.children("conditions")
    ]
    if bleeding := file.number("bleeding"):
        conditions.append(_condition("Bleeding", bleeding))
    stats = ("strength", "body", "sanity", "fear")
    return {
        "name": file.name,
        "type": "character",
        "_stats": {"systemId": "mosh"},
        "system": {
            "health": {"value": file.require("health"), "max": file.require("maxHealth")},
            "hits": {"value": file.number("wounds"), "max": file.number("maxWounds")},
            "stats": {name: {"value": file.number(name)} for name in stats},
            "other": {"stress": {"value": file.number("stress"), "min": file.number("minStress")}},
        },
        "items": [*_best_suit(file), *conditions],
    }


def contractors_in(file: Document) -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "type": "creature",
            "_stats": {"systemId": "mosh"},
            "system": {"hits": {"value": each.number("wounds"), "max": each.number("maxWounds")}},
            "items": _best_suit(each),
        }
        for each in (file.children("contractors") if as_actor(file) else ())
    ]


def _best_suit(wearer: Document) -> list[dict[str, Any]]:
    """The app marks every suit that is owned as equipped, and only one can be worn."""
    suits = [suit for suit in wearer.children("armor") if suit.switch("equipped")]
    best = sorted(suits, key=lambda suit: extra(suit, "armorPoints", []) or 0)[-1:]
    return [{"name": suit.name, "type": "armor", "system": suit.data} for suit in best]


def _condition(name: str, severity: int = 1) -> dict[str, Any]:
    return {"name": name, "type": "condition", "system": {"severity": severity}}


def _in_words(key: str) -> str:
    """The app writes "Death wish" as `deathWish`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).capitalize()
