"""Call of Cthulhu 7th edition, and Pulp Cthulhu."""

from convalesce import Preset, Text
from convalesce_rules.presets import entries
from convalesce_rules.presets.sources import CTHULHU, START_DATE

_WOUNDS = Text("{count} Major Wound", "{count} Major Wounds", count=1)
_BOUT = Text(
    "A bout of madness for {count} round, for the Keeper to play.",
    "A bout of madness for {count} rounds, for the Keeper to play.",
    count=1,
)
_WORDS = {
    "Physique": "CON",
    "physique": "CON",
    "Intelligence": "INT",
    "sanity": "SAN",
    "Mythos": "Cthulhu Mythos",
    "Health": "Hit points",
    "Maximum Health": "Maximum hit points",
    "Has no Health left.": "Has no hit points left.",
    "Health regained": "Hit points regained",
    "+{amount} Health.": "+{amount} HP.",
    "+{amount} Health ({dice}).": "+{amount} HP ({dice}).",
    "Takes {amount} damage: Health {left}/{maximum}.": (
        "Takes {amount} damage: HP {left}/{maximum}."
    ),
    "The d100 rules need a maximum Health.": "Give the hit points as well.",
    "Lower Physique or Body. Rolls use the lowered value.": (
        "Lower CON. Rolls use the lowered value."
    ),
    "critical success": "Extreme success",
    "critical failure": "fumble",
    "advantage": "a bonus die",
    "double advantage": "two bonus dice",
    "disadvantage": "a penalty die",
    "double disadvantage": "two penalty dice",
    "advantage and disadvantage cancel": "bonus and penalty dice cancel",
    "A major wound.": "A Major Wound.",
    "Major wounds": "Major Wounds",
    "Give a major wound": "Give a Major Wound",
    "{count} major wound": _WOUNDS.id,
    "{count} major wounds": str(_WOUNDS.plural),
    "Weekly roll for a major wound": "Weekly roll for a Major Wound",
    "Give a character a major wound, with no loss of Health.": (
        "Give a character a Major Wound, with no loss of hit points."
    ),
    **{line.replace("Keeper", "GM"): line for line in (_BOUT.id, str(_BOUT.plural))},
}
_NOT_IN_THE_GAME = ("body", "max_wounds", "reduction", "anti_armour", "type")

_A_NIGHT_AND_A_CURE = (
    ("option", {"name": "calendar.start", "value": "1925-03-15"}),
    ("advance", {"duration": "21h"}),
    ("add", {"name": "Ana", "health": 12, "physique": 50, "sanity": 50, "intelligence": 70}),
    ("add", {"name": "Bruno", "health": 11, "physique": 55, "sanity": 65, "intelligence": 80}),
    ("set", {"characters": ["Bruno"], "first_aid": 70, "medicine": 60}),
    ("add", {"name": Text("Cultist"), "health": 9, "npc": True}),
    ("sanity", {"characters": ["Ana", "Bruno"], "loss": "1/1d6", "dice": [72, 4, 80, 5, 30, 3]}),
    ("damage", {"characters": ["Ana"], "amount": 8, "dice": [35]}),
    ("treat", {"character": "Ana", "method": "first-aid", "by": "Bruno", "dice": [41]}),
    ("damage", {"characters": [Text("Cultist")], "amount": 3}),
    ("sanity", {"characters": ["Ana"], "loss": "1/1d8", "dice": [88, 6]}),
    ("care", {"characters": ["Ana"], "hospital": True, "therapy": "private"}),
    ("advance", {"duration": "1w", "dice": [85, 70, 30, 2]}),
)
_A_BRAWL = (
    ("add", {"name": "Ana", "health": 24, "physique": 60, "sanity": 70, "intelligence": 70}),
    ("add", {"name": "Bruno", "health": 22, "physique": 55, "sanity": 65, "intelligence": 80}),
    ("set", {"characters": ["Bruno"], "first_aid": 70, "medicine": 60}),
    ("add", {"name": Text("Cultist"), "health": 9, "npc": True}),
    ("damage", {"characters": ["Ana"], "amount": 8}),
    ("damage", {"characters": [Text("Cultist")], "amount": 3}),
    ("damage", {"characters": ["Ana"], "amount": 13, "dice": [74]}),
    ("treat", {"character": "Ana", "method": "first-aid", "by": "Bruno", "dice": [41, 3]}),
    ("sanity", {"characters": ["Ana", "Bruno"], "loss": "0/1d6", "dice": [12, 80, 4]}),
    ("advance", {"duration": "3d"}),
)

CTHULHU7 = Preset(
    "cthulhu7",
    Text("Hit points, Major Wounds, dying and Sanity, as in Call of Cthulhu 7th edition."),
    (*CTHULHU.plugins, "sanity"),
    {**CTHULHU.options, "health.stacking": True, "major_wounds.week": "from_wound"},
    demo=_A_NIGHT_AND_A_CURE,
    labels=_WORDS,
    omits=_NOT_IN_THE_GAME,
    title=Text("Call of Cthulhu"),
    asks=START_DATE,
    entries=entries.CTHULHU,
)
PULP = Preset(
    "pulp",
    Text("Sanity, no Major Wounds, and the quick healing of Pulp Cthulhu."),
    tuple(plugin for plugin in CTHULHU7.plugins if plugin != "major_wounds"),
    {
        **CTHULHU7.options,
        "minor_wounds.per_day": 2,
        "dying.heavy_blow": True,
        "dying.first_aid": "1d4",
        "dying.medicine": "1d4",
    },
    demo=_A_BRAWL,
    labels=_WORDS,
    # With no weekly roll, these orders have nothing to bear on.
    omits=(*_NOT_IN_THE_GAME, "rest", "environment", "medical", "hospital"),
    title=Text("Pulp Cthulhu"),
    asks=START_DATE,
    entries=entries.CTHULHU,
)
