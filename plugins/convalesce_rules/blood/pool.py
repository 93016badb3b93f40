"""Who holds blood, and how much."""

from collections.abc import Iterator
from typing import Literal

from convalesce import (
    Action,
    Badge,
    Bar,
    Character,
    Fact,
    Moment,
    Refused,
    Table,
    Text,
    arg,
    component,
    extends,
    hookimpl,
    options,
)
from convalesce_rules.common import given, require_within
from convalesce_rules.health_ladder import Ladder

AGGRAVATED_COST = 5
_POOL_AND_RATE = {
    4: (50, 10),
    5: (40, 8),
    6: (30, 6),
    7: (20, 4),
    8: (15, 3),
    9: (14, 2),
    10: (13, 1),
    11: (12, 1),
    12: (11, 1),
    13: (10, 1),
    14: (10, 1),
    15: (10, 1),
}
_GHOUL_RATE = 1
_USUAL_GENERATION = 13
_TOO_THIN_TO_HEAL: dict[int | None, int] = {14: 2, 15: 4}
_THIN_POOL = 10


@options
class Options:
    nightly_cost: int = arg("Blood that a vampire pays each night.", default=1)
    paid_at: Literal["midnight", "dusk"] = arg(
        "When the night's blood is paid.", default="midnight"
    )
    starvation: bool = arg("Whether a vampire who cannot pay takes a lethal level.", default=True)
    npcs_hunt: bool = arg(
        "Whether an NPC with no feeding order hunts off stage, and neither pays nor starves.",
        default=True,
    )
    ghoul_pool: int = arg("The blood that a new ghoul can hold.", default=1, minimum=1)
    vessel: Literal["levels", "share"] = arg(
        "What a living vessel loses: a level for each point taken, or the same share of their "
        "levels as of their 10 points.",
        default="levels",
    )


@component("blood", needs=Ladder)
class Blood:
    """`mending` holds the time at which each aggravated level that was paid for clears.

    `placeholder` is a number of points that nobody gave, as on a sheet that is still blank.
    """

    points: int
    maximum: int
    per_turn: int
    generation: int | None
    turn: Moment | None = None
    spent_that_turn: int = 0
    mending: tuple[Moment, ...] = ()
    pays: bool = True
    placeholder: int | None = None

    def __attrs_post_init__(self) -> None:
        require_within("blood", self.points, 0, self.maximum)

    @property
    def thin(self) -> int:
        """The last points, with which this generation cannot heal, unless the pool omits them."""
        reserve = _TOO_THIN_TO_HEAL.get(self.generation, 0)
        return 0 if self.maximum + reserve == _THIN_POOL else reserve

    @property
    def hungers(self) -> bool:
        """Whether time costs blood, and an empty pool does harm."""
        return self.pays and self.points != self.placeholder

    def spent_in_turn(self, now: int) -> int:
        return self.spent_that_turn if self.turn == now else 0

    def willpower_to_mend(self, levels: int) -> int:
        """Of the aggravated levels that mend at once, each but the first costs a point."""
        return levels if self.mending else levels - 1


def blood_of(character: Character) -> Blood:
    _refuse_mortal(character)
    return character[Blood]


def _refuse_mortal(character: Character) -> None:
    if character[Ladder].nature == "mortal":
        raise Refused(Text("{name} is mortal, and has no blood pool.", name=character.name))


@extends("add")
class AddBlood:
    generation: int | None = arg("Generation", default=None, minimum=1)
    blood: int | None = arg("Blood", default=None, out_of="max_blood")
    max_blood: int | None = arg("Maximum blood", default=None, minimum=1)
    blood_per_turn: int | None = arg("Blood a turn", default=None, minimum=1)
    pays_blood: bool | None = arg("Pays blood as time passes", default=None)
    blood_unknown: bool | None = arg("Pays no blood until the pool changes", default=None)

    def apply(self, table: Table, character: Character) -> None:
        if not given(self):
            return
        _refuse_mortal(character)
        old = _fitting_pool(character)
        pool = old or full_pool(table, character)
        maximum, rate = pool.maximum, pool.per_turn
        if self.generation not in (None, pool.generation):
            maximum, rate = self._by_generation(character)
        maximum, rate = self.max_blood or maximum, self.blood_per_turn or rate
        points = min(old.points, maximum) if old else maximum
        character.put(pool)
        character.update(
            Blood,
            points=points if self.blood is None else self.blood,
            maximum=maximum,
            per_turn=rate,
            generation=self.generation or pool.generation,
            pays=pool.pays if self.pays_blood is None else self.pays_blood,
        )
        if self.blood_unknown is not None:
            placeholder = character[Blood].points if self.blood_unknown else None
            character.update(Blood, placeholder=placeholder)

    def _by_generation(self, character: Character) -> tuple[int, int]:
        if character[Ladder].nature != "vampire":
            raise Refused(Text("Only a vampire has a generation."), field="generation")
        if self.generation in _POOL_AND_RATE:
            return _POOL_AND_RATE[self.generation]
        if self.max_blood and self.blood_per_turn:
            return self.max_blood, self.blood_per_turn
        reason = Text.term(
            Text("A generation outside 4 to 15 needs its maximum blood and its blood a turn."),
            Text("A generation outside 4 to 15 needs max-blood and blood-per-turn."),
        )
        raise Refused(reason, field="generation")


@extends("set")
class SetBlood(AddBlood):
    """The same fields correct a pool."""


def full_pool(table: Table, character: Character) -> Blood:
    vampire = character[Ladder].nature == "vampire"
    ghouls = table.options(Options).ghoul_pool, _GHOUL_RATE
    maximum, rate = _POOL_AND_RATE[_USUAL_GENERATION] if vampire else ghouls
    generation = _USUAL_GENERATION if vampire else None
    return Blood(points=maximum, maximum=maximum, per_turn=rate, generation=generation)


def _fitting_pool(character: Character) -> Blood | None:
    """The character's pool, unless it belongs to a nature that they no longer have."""
    blood = character.get(Blood)
    vampire = character[Ladder].nature == "vampire"
    return blood if blood and vampire == (blood.generation is not None) else None


@hookimpl
def on_change(table: Table, character: Character) -> None:
    """Keep the pool in step with the character's nature and wounds."""
    ladder = character.get(Ladder)
    if ladder is None or ladder.nature == "mortal":
        character.drop(Blood)
    elif (blood := _fitting_pool(character)) is None:
        character.put(full_pool(table, character))
    else:
        if len(blood.mending) > ladder.aggravated:
            character.update(Blood, mending=blood.mending[: ladder.aggravated])
        if blood.placeholder not in (None, blood.points):
            character.update(Blood, placeholder=None)


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Bar | Badge | Action]:
    blood = character.get(Blood)
    if blood is None:
        return
    yield Bar("blood", Text("Blood"), blood.points, blood.maximum)
    yield Fact("blood", blood.points)
    yield Fact("max_blood", blood.maximum)
    yield Fact("blood_per_turn", blood.per_turn)
    yield Fact("generation", blood.generation, Text("Generation") if blood.generation else None)
    yield Fact("pays_blood", blood.pays)
    if not blood.hungers:
        label = Text("Blood not filled in") if blood.pays else Text("Pays no blood")
        yield Badge("pays_no_blood", label, "info", public=False)
    at_the_limit = table.in_combat and blood.spent_in_turn(table.now) >= blood.per_turn
    if blood.points and not (at_the_limit or character.objection("spend_blood")):
        ladder, spare = character[Ladder], blood.points - blood.thin
        if ladder.bashing + ladder.lethal and spare > 0:
            yield Action(Text("Mend"), "mend", pressing=True)
        unpaid = ladder.aggravated > len(blood.mending)
        willpower = blood.willpower_to_mend(1)
        affordable = spare >= AGGRAVATED_COST and ladder.willpower >= willpower
        if unpaid and affordable and not table.in_combat:
            label = Text("Mend aggravated ({points} blood)", points=AGGRAVATED_COST)
            if willpower:
                label = Text(
                    "Mend aggravated ({points} blood, {willpower} Willpower)",
                    points=AGGRAVATED_COST,
                    willpower=willpower,
                )
            yield Action(label, "mend", {"amount": 1, "type": "aggravated"}, pressing=True)
        if not ladder.incapacitated:
            yield Action(Text("Spend blood"), "spend")
    if blood.points < blood.maximum:
        yield Action(Text("Feed"), "feed", pressing=2 * blood.points <= blood.maximum)
