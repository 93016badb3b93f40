"""The source texts' rules, alone or with another game's dice or wounds."""

from convalesce import Preset, Text

FOR_EVERY_GAME = ("armour", "effects", "initiative", "calendar", "notes", "house_rules")
"""These do nothing until they are used."""
START_DATE = ("calendar.start",)

_D100 = ("health", "short_term_recovery", "minor_wounds", "major_wounds", "conditions", "stat_loss")
_LADDER = ("health_ladder", "blood", "torpor", "soak", "mortal_healing")
D100 = (*_D100, *FOR_EVERY_GAME)
VAMPIRE = (*_LADDER, *FOR_EVERY_GAME)

# A value that is a `Text` is told in the campaign's language.
_STORY = (
    ("add", {"name": "Ana", "health": 20, "physique": 40}),
    ("add", {"name": "Bruno", "health": 12, "physique": 55, "body": 35, "stress": 4}),
    ("add", {"name": "Vic", "nature": "vampire", "generation": 11, "stamina": 3, "fortitude": 1}),
    ("add", {"name": Text("Cultist"), "health": 8, "physique": 30, "npc": True}),
    ("damage", {"characters": ["Ana"], "amount": 16}),
    ("damage", {"characters": ["Bruno"], "amount": 4}),
    ("afflict", {"character": "Bruno", "condition": Text("Fever")}),
    ("care", {"characters": ["Vic"], "feed": 1}),
    ("advance", {"duration": "1w", "dice": [66, 71]}),
    ("injury", {"character": "Ana", "text": Text("a limp")}),
    ("care", {"characters": ["Ana"], "medical": True}),
    ("advance", {"duration": "1w", "dice": [12, 58, 3, 48]}),
    ("advance", {"duration": "3d21h"}),
    ("damage", {"characters": ["Vic"], "amount": 1, "type": "aggravated"}),
    ("damage", {"characters": ["Vic"], "amount": 7, "soak": True, "dice": [8, 6, 2, 4]}),
    ("spend", {"character": "Vic", "amount": 9}),
    ("damage", {"characters": ["Bruno", Text("Cultist")], "amount": 3}),
)

CTHULHU = Preset(
    "cthulhu",
    Text("The d100 rules for wounds, with dying, first aid and Call of Cthulhu's dice. No Sanity."),
    ("health", "minor_wounds", "major_wounds", "stat_loss", "dying", *FOR_EVERY_GAME),
    {"health.dice": "cthulhu", "major_wounds.heals_at": "half"},
    title=Text("d100 with dying and first aid"),
    asks=START_DATE,
)
MOTHERSHIP = Preset(
    "mothership",
    Text("The d100 rules, with Health that rolls over into wounds."),
    D100,
    {"major_wounds.cause": "rollover", "conditions.min_stress": 2, "conditions.max_stress": 20},
    title=Text("d100 with wounds that roll over"),
    asks=START_DATE,
)
ANY_D100 = Preset(
    "d100",
    Text("Rest, major wounds and conditions for a d100 game."),
    D100,
    title=Text("Any d100 game"),
    asks=START_DATE,
)
ANY_VAMPIRE = Preset(
    "vampire",
    Text("The health ladder, blood and torpor."),
    VAMPIRE,
    title=Text("Vampire, wounds and blood only"),
    asks=START_DATE,
)
MIXED = Preset(
    "mixed",
    Text("The d100 and Vampire rules together."),
    _D100 + VAMPIRE,
    demo=_STORY,
    title=Text("d100 and Vampire at one table"),
    asks=START_DATE,
)
