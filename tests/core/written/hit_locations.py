"""A blow also marks one of seven locations, each with a share of the hit points."""

from typing import Literal

from convalesce import Badge, Stat, Text, arg, extends, hookimpl

Location = Literal["right_leg", "left_leg", "abdomen", "chest", "right_arm", "left_arm", "head"]
# The highest face of the d20 that hits it, and its tenths of the hit points.
BODY = {
    "right_leg": (4, 3),
    "left_leg": (8, 3),
    "abdomen": (11, 3),
    "chest": (12, 4),
    "right_arm": (15, 2),
    "left_arm": (18, 2),
    "head": (20, 3),
}

MOST = Stat("max_points", "Maximum hit points")
POINTS = Stat("points", "Hit points", maximum=MOST, vital=True)
PARTS = {
    name: Stat(name, maximum=lambda who, tenths=tenths: -(-MOST[who] * tenths // 10))
    for name, (_, tenths) in BODY.items()
}


@extends("damage")
class Aim:
    locations: tuple[Location, ...] = arg("Where it lands", default=())


@hookimpl
def on_damage(character, blow):
    struck = blow.read(Aim).locations
    if not struck:
        face = character.roll("1d20", "Location").total
        struck = [next(name for name, (highest, _) in BODY.items() if face <= highest)]
    for name in struck:
        PARTS[name].add(character, -blow.amount)
        character.log(Text("Hit in the {part}.", part=Text(name.replace("_", " "))))
    if not POINTS[character]:
        character.kill("Dies.")


@hookimpl
def on_heal(character, healing):
    for part in PARTS.values():
        part.add(character, healing.amount)


@hookimpl
def describe(character):
    for name, part in PARTS.items():
        if part.maximum(character) and not part[character]:
            yield Badge(name, Text("Useless: {part}", part=Text(name.replace("_", " "))))
