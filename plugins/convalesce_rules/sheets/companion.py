"""Characters exported as JSON from the Mothership Companion app."""

import re
from typing import Any

from convalesce.sheets import Document


def as_actor(file: Document) -> dict[str, Any] | None:
    if file.get("maxHealth") is None or file.get("maxWounds") is None:
        return None
    armour = [
        {"name": worn.name, "type": "armor", "system": worn.data} for worn in file.children("armor")
    ]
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
        "items": [*armour, *conditions],
    }


def _condition(name: str, severity: int = 1) -> dict[str, Any]:
    return {"name": name, "type": "condition", "system": {"severity": severity}}


def _in_words(key: str) -> str:
    """The app writes "Death wish" as `deathWish`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).capitalize()
