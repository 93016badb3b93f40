"""Rousing the Blood: to wake, to mend, or for anything else."""

from collections.abc import Iterator

from convalesce import (
    DAY,
    Action,
    Character,
    Date,
    Due,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    hookimpl,
)
from convalesce_vampire5.profile import HUNGER, MOST_HUNGER, POTENCY, Profile
from convalesce_vampire5.torpor import Torpor, fall
from convalesce_vampire5.tracks import KINDS, Kind

_MENDED_BY_POTENCY = (1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5)
_ROUSES_FOR_AGGRAVATED = 3


@component("vampire5_mending")
class Mended:
    superficial_at: Date | None = None
    aggravated_at: Date | None = None


def _is_awake_vampire(character: Character) -> bool:
    profile = character.get(Profile)
    return profile is not None and profile.nature == "vampire" and not character.has(Torpor)


def _rouse(character: Character, why: Text, checks: int = 1) -> bool:
    """Return whether Hunger would have passed its limit."""
    faces = character.roll(f"{checks}d10", why, against=Text("6 or more")).faces
    hunger = HUNGER[character] + sum(face < 6 for face in faces)
    HUNGER[character] = hunger
    told = Text("{why}: Hunger {hunger}.", why=why, hunger=HUNGER[character])
    character.log(told, audience="owner")
    return hunger > MOST_HUNGER


def _require_vampire(character: Character, *, to_rouse: bool = True) -> Profile:
    profile = character[Profile]
    if profile.nature != "vampire":
        raise Refused(Text("{name} is no vampire.", name=character.name))
    if to_rouse and HUNGER[character] == MOST_HUNGER:
        raise Refused(Text("{name} is too hungry to rouse the Blood.", name=character.name))
    return profile


@command("rouse", example="rouse Vic", players=True)
class Rouse:
    """Make a Rouse check."""

    character: Character = arg("Character")

    def run(self, table: Table) -> dict[str, int]:
        _require_vampire(self.character)
        _rouse(self.character, Text("Rouse check"))
        return {"hunger": HUNGER[self.character]}


@command("mend", example="mend Vic", players=True)
class Mend:
    """Mend superficial damage once a turn, or one aggravated box a night."""

    character: Character = arg("Character")
    type: Kind = arg("Type of damage", default="superficial")

    def run(self, table: Table) -> None:
        character, profile = self.character, _require_vampire(self.character)
        mended, name = character[Mended], character.name
        if not getattr(profile.health, self.type):
            raise Refused(Text("{name} has no {kind} damage.", name=name, kind=KINDS[self.type]))
        if self.type == "superficial":
            if table.in_combat and mended.superficial_at == table.now:
                raise Refused(Text("{name} has mended already this turn.", name=name))
            _rouse(character, Text("Rouse check to mend"))
            character.heal(_MENDED_BY_POTENCY[POTENCY[character]])
            character.update(Mended, superficial_at=table.now)
            return
        if mended.aggravated_at is not None and mended.aggravated_at // DAY == table.now // DAY:
            raise Refused(Text("{name} has mended an aggravated box tonight.", name=name))
        starved = _rouse(character, Text("Rouse check to mend"), _ROUSES_FOR_AGGRAVATED)
        character.heal(1, type="aggravated")
        character.update(Mended, aggravated_at=table.now)
        if starved:
            fall(table, character)


@command("slake", example="slake Vic 2")
class Slake:
    """Feed. Only a kill brings Hunger to 0."""

    character: Character = arg("Character")
    amount: int = arg("Hunger slaked", minimum=1, maximum=MOST_HUNGER)
    kill: bool = arg("The vessel dies", default=False)

    def run(self, table: Table) -> None:
        _require_vampire(self.character, to_rouse=False)
        before = HUNGER[self.character]
        hunger = max(before - self.amount, 0 if self.kill else min(before, 1))
        HUNGER[self.character] = hunger
        self.character.log(Text("Feeds: Hunger {hunger}.", hunger=hunger), audience="owner")


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    if _is_awake_vampire(character) and not character.npc:
        yield Due(table.next_day_end, Text("Rouse check to wake"))


@hookimpl
def on_day_end(table: Table, character: Character) -> None:
    """NPCs feed off stage."""
    rouses = _is_awake_vampire(character) and not character.npc
    if rouses and _rouse(character, Text("Rouse check to wake")):
        fall(table, character)


@hookimpl
def describe(character: Character) -> Iterator[Action]:
    if _is_awake_vampire(character):
        profile = character[Profile]
        yield Action(Text("Feed"), "slake")
        if HUNGER[character] < MOST_HUNGER:
            yield Action(Text("Rouse"), "rouse")
            if profile.health.free < profile.health.boxes:
                yield Action(Text("Mend"), "mend")
