"""Small actors of our own, in the layouts that each game system stores."""

import copy

LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")


def actor(system_id, name, kind, system, items=()):
    return {
        "name": name,
        "type": kind,
        "system": system,
        "items": list(items),
        "effects": [],
        "_stats": {"systemId": system_id},
    }


def edited(data, values):
    """A copy, with new values at these dotted paths."""
    data = copy.deepcopy(data)
    for path, value in values.items():
        *above, last = path.split(".")
        parent = data
        for key in above:
            parent = parent.setdefault(key, {})
        parent[last] = value
    return data


def investigator(name="Ana", *, hp=12, con=60, siz=65, kind="character", flags=()):
    names = ("criticalWounds", "unconscious", "dying", "dead", "prone")
    system = {
        "attribs": {"hp": {"value": hp, "max": None, "auto": True}},
        "characteristics": {"con": {"value": con}, "siz": {"value": siz}},
        "conditions": {flag: {"value": flag in flags} for flag in names},
    }
    return actor("CoC7", name, kind, system)


def marine(name="Ana", *, health=10, wounds=0, conditions=(), system_id="mosh"):
    system = {
        "health": {"value": health, "max": 10},
        "hits": {"value": wounds, "max": 3},
        "stats": {"strength": {"value": 35, "mod": 0}, "body": {"value": 25, "mod": 5}},
        "other": {"stress": {"value": 2, "min": 2, "max": 20, "label": "Stress"}},
    }
    items = [{"name": each, "type": "condition", "system": {"severity": 1}} for each in conditions]
    return actor(system_id, name, "character", system, items)


def vampire(name="Vic", *, layout="Vampire", blood=8, lethal=0):
    system = {
        "settings": {"isupdated": True},
        "health": {"damage": {"bashing": 0, "lethal": lethal, "aggravated": 0}}
        | {level: {"value": 1, "total": 1} for level in LEVELS},
        "attributes": {"stamina": {"value": 2, "total": 3}, "dexterity": {"value": 2, "total": 2}},
        "conditions": {"isignoringpain": False},
    }
    advantages = {
        "bloodpool": {"temporary": blood, "max": 12, "perturn": 1},
        "willpower": {"permanent": 6, "temporary": 4},
        "path": {"permanent": 6},
    }
    items = [
        {"name": "Fortitude", "type": "Power", "system": {"type": kind, "value": dots}}
        for kind, dots in [("wod.types.disciplinepower", 0), ("wod.types.discipline", 2)]
    ]
    if layout == "PC":
        system["settings"]["splat"] = "vampire"
        system["bio"] = {"splatfields": {"generation": {"value": 12, "mod": 1}}}
        items += [
            {"_id": key, "name": key, "type": "Advantage", "system": {"id": key, **values}}
            for key, values in advantages.items()
        ]
    else:
        system |= {"generation": "12", "generationmod": 1, "advantages": advantages}
    return actor("worldofdarkness", name, layout, system, items)


def armed(data):
    """With a revolver of 1d10, and in Call of Cthulhu the skill to fire it."""
    system, skills = {"damage": "1d10"}, []
    if data["_stats"]["systemId"] == "CoC7":
        skills = [
            {
                "_id": "aim",
                "name": "Handgun",
                "type": "skill",
                "system": {"base": "60", "adjustments": {"base": 60}},
            }
        ]
        system = {
            "skill": {"main": {"id": "aim", "name": "Handgun"}},
            "range": {"normal": {"value": "15", "damage": "1d10"}},
            "properties": {"rngd": True},
            "usesPerRound": {"normal": "1"},
            "ammo": 6,
        }
    weapon = {"name": "Revolver", "type": "weapon", "system": system}
    return data | {"items": [*data["items"], *skills, weapon]}


def house_hero(name="Ana", *, health="14"):
    """A home-made system, which keeps its numbers as strings."""
    props = {"pv": health, "pv_max": "14", "physique": "45", "stress": 0, "devise": "Jamais"}
    return actor("maison", name, "pj", {"props": props})


HOUSE_PATHS = {
    "health": "system.props.pv",
    "max_health": "system.props.pv_max",
    "physique": "system.props.physique",
    "stress": "system.props.stress",
}
