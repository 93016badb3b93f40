"""Investigators exported as JSON from The Dhole's House."""

from typing import Any

from convalesce.sheets import Document

_STATS, _SKILLS = "Investigator.Characteristics", "Investigator.Skills.Skill"


def as_actor(file: Document) -> dict[str, Any] | None:
    if file.get(_STATS) is None:
        return None

    def stat(name: str) -> int | None:
        return file.number(f"{_STATS}.{name}")

    maximum = stat("HitPtsMax")
    # A list of one is written as its only member.
    alone = file.get(_SKILLS)
    skills = [Document(alone)] if isinstance(alone, dict) else file.children(_SKILLS)
    return {
        "name": file.text("Investigator.PersonalDetails.Name"),
        "type": "character",
        "_stats": {"systemId": "CoC7"},
        "system": {
            "characteristics": {key.lower(): {"value": stat(key)} for key in ("CON", "SIZ", "INT")},
            "attribs": {
                "hp": {"value": stat("HitPts"), "max": maximum, "auto": not maximum},
                "san": {"value": stat("Sanity")},
            },
        },
        "items": [
            {"name": skill.name, "type": "skill", "system": {"value": skill.get("value")}}
            for skill in skills
        ],
    }
