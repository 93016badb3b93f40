"""Starting points for a campaign, and the story that `demo` tells."""

from convalesce import Plugin, Preset, Text, hookimpl

_D100 = ("health", "short_term_recovery", "minor_wounds", "major_wounds", "conditions", "stat_loss")
_VAMPIRE = ("health_ladder", "blood", "torpor", "soak", "mortal_healing")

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


@hookimpl
def declare() -> Plugin:
    return Plugin(
        switchable=False,
        presets=[
            Preset("d100", Text("Rest, major wounds and conditions for a d100 game."), _D100),
            Preset("vampire", Text("The health ladder, blood and torpor."), _VAMPIRE),
            Preset(
                "cthulhu",
                Text("Major wounds, dying and first aid, with Call of Cthulhu's dice."),
                ("health", "minor_wounds", "major_wounds", "stat_loss", "dying"),
                {"health.dice": "cthulhu", "major_wounds.heals_at": "half"},
            ),
            Preset(
                "mothership",
                Text("The d100 rules, with Health that rolls over into wounds."),
                _D100,
                {
                    "major_wounds.cause": "rollover",
                    "conditions.min_stress": 2,
                    "conditions.max_stress": 20,
                },
            ),
            Preset(
                "mixed", Text("The d100 and Vampire rules together."), _D100 + _VAMPIRE, demo=_STORY
            ),
        ],
    )
