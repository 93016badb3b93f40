"""Blood going in and out."""

from collections.abc import Iterator

from convalesce import Character, Due, Refused, Table, Text, arg, command, hookimpl, hookspec
from convalesce_rules.blood.pool import Blood, blood_of
from convalesce_rules.blood.vessels import blood_in, take_from
from convalesce_rules.common import characters_field, for_those_who_can
from convalesce_rules.health_ladder import Ladder, is_vampire


def pay(table: Table, character: Character, points: int) -> None:
    """Spend points by choice, within the limit for a turn if this is a combat."""
    blood, name = character[Blood], character.name
    if points > blood.points:
        reason = Text(
            "That takes {points} blood, and {name} has {left}.",
            points=points,
            name=name,
            left=blood.points,
        )
        raise Refused(reason)
    if table.in_combat:
        spent = points + blood.spent_in_turn(table.now)
        if spent > blood.per_turn:
            reason = Text(
                "In combat, {name} can spend {limit} blood a turn.", name=name, limit=blood.per_turn
            )
            raise Refused(reason)
        character.update(Blood, turn=table.now, spent_that_turn=spent)
    drain(character, points)


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    """The count ends with its turn, which brings back the buttons that the limit took away."""
    blood = character.get(Blood)
    if blood and blood.turn is not None:
        yield Due(blood.turn + 1, then=_forget_the_turn)


def _forget_the_turn(table: Table, character: Character) -> None:
    character.update(Blood, turn=None, spent_that_turn=0)


def drain(character: Character, points: int) -> None:
    left = character[Blood].points - points
    character.update(Blood, points=left)
    told = Text("Spends {amount} blood: {left} left.", amount=points, left=left)
    character.log(told, audience="owner", tag="blood_spent")


def fill(character: Character, points: int, *, routine: bool = False) -> int:
    """Return the points that there was room for."""
    blood = character[Blood]
    if taken := min(points, blood.maximum - blood.points):
        character.update(Blood, points=blood.points + taken)
        told = Text("Feeds: +{amount} blood.", amount=taken)
        character.log(told, audience="owner", weight="routine" if routine else "normal", tag="fed")
    return taken


@command("spend", example="spend Vic 1", players=True, title="Spend blood")
class Spend:
    """Spend blood on something other than healing."""

    character: Character = arg("Character")
    amount: int = arg("Blood points", minimum=1, rolled=True)

    def run(self, table: Table) -> None:
        character = self.character
        blood_of(character)
        character.require("spend_blood")
        if character[Ladder].incapacitated:
            reason = Text(
                "{name} is Incapacitated, and can spend blood only to heal.", name=character.name
            )
            raise Refused(reason)
        pay(table, character, self.amount)


@hookspec
def on_vitae(table: Table, character: Character) -> None:
    """A mortal is about to be fed a vampire's blood. It is refused unless they get a pool here."""


@command("feed", example="feed Vic 2 --from Mo")
class Feed:
    """Give a vampire or a ghoul blood, up to their maximum. A living vessel takes lethal damage."""

    characters: tuple[Character, ...] = characters_field()
    amount: int = arg("Blood points", minimum=1, rolled=True)
    from_: Character | None = arg("The vessel", default=None)

    def run(self, table: Table) -> dict[str, int]:
        taken: list[int] = []
        for_those_who_can(self.characters, lambda each: taken.append(self._feed(table, each)))
        return {"taken": sum(taken)}

    def _feed(self, table: Table, character: Character) -> int:
        vessel = self.from_
        if vessel is character:
            raise Refused(Text("No one can feed on themselves."), field="from")
        offered = min(self.amount, blood_in(table, vessel)) if vessel else self.amount
        if vessel and (offered <= 0 or vessel.dead):
            raise Refused(Text("{name} has no blood to give.", name=vessel.name), field="from")
        if vessel and is_vampire(vessel) and character[Ladder].nature == "mortal":
            table.hook.on_vitae(table=table, character=character)
        blood_of(character)
        taken = fill(character, offered)
        if not taken:
            character.log(Text("Has no room for more blood."), audience="owner")
        elif vessel:
            take_from(table, vessel, taken)
        return taken
