"""The ladder as views draw it."""

from collections.abc import Iterator

from convalesce import Action, Badge, Bar, Box, Character, Fact, Text, hookimpl
from convalesce_rules.health_ladder.ladder import KINDS, Ladder
from convalesce_rules.health_ladder.pain import penalty_of
from convalesce_rules.health_ladder.tracks import LEVELS, WOUNDED, spell

_MARKS = {"bashing": "/", "lethal": "X", "aggravated": "*"}


@hookimpl
def describe(character: Character) -> Iterator[Fact | Bar | Badge | Action]:
    ladder = character.get(Ladder)
    if ladder is None:
        return
    left = ladder.boxes - ladder.marked
    label = Text("Health levels")
    yield Bar(
        "health_levels", label, left, ladder.boxes, vital=True, boxes=_boxes(ladder), public=True
    )
    yield Bar("willpower", Text("Willpower"), ladder.willpower, ladder.max_willpower)
    yield from _facts(character, ladder)
    if character.dead:
        if ladder.nature == "vampire":
            yield Badge("final_death", Text("Final Death"), "danger")
        return
    if ladder.marked:
        yield Badge("level", ladder.level.label, "danger" if ladder.rank >= WOUNDED else "warning")
    if ladder.penalty == 0 and ladder.level.penalty:
        yield Badge("ignores_pain", Text("Ignoring pain"), "info")
    if character.objection("act"):
        return
    yield Action(Text("Dice pool"), "pool")
    yield Action(Text("Roll"), "roll")
    if penalty_of(character) and ladder.willpower:
        yield Action(Text("Spend Willpower"), "willpower", pressing=True)


def _facts(character: Character, ladder: Ladder) -> Iterator[Fact]:
    can_act = not (character.dead or ladder.incapacitated or character.objection("act"))
    yield Fact("nature", ladder.nature)
    for kind in KINDS:
        yield Fact(kind, getattr(ladder, kind), public=True)
    yield Fact("boxes", ladder.boxes, public=True)
    yield Fact("level", ladder.level.name, public=True)
    penalty = penalty_of(character) if can_act else None
    yield Fact("penalty", penalty, Text("Dice penalty"), public=True)
    yield Fact("movement", ladder.movement if can_act else 0, Text("Metres a turn"), public=True)
    yield Fact("can_act", can_act, public=True)
    yield Fact("final_death", character.dead and ladder.nature == "vampire", public=True)
    for trait in "willpower", "max_willpower", "dexterity", "extra_boxes", "ignores_pain":
        yield Fact(trait, getattr(ladder, trait))
    yield Fact("track", spell(ladder.track))
    yield Fact("penalties", spell(ladder.penalties))
    yield Fact("stamina", ladder.stamina, Text("Stamina"))
    yield Fact("fortitude", ladder.fortitude, Text("Fortitude") if ladder.fortitude else None)
    yield Fact(
        "humanity", ladder.humanity, Text("Humanity") if ladder.nature == "vampire" else None
    )


def _boxes(ladder: Ladder) -> list[Box]:
    labels = [LEVELS[ladder.rank_of(box)].label for box in range(1, ladder.boxes + 1)]
    kinds = [kind for kind in reversed(KINDS) for _ in range(getattr(ladder, kind))]
    marked = [Box(label, _MARKS[k], KINDS[k]) for label, k in zip(labels, kinds, strict=False)]
    return marked + [Box(label) for label in labels[len(kinds) :]]
