"""Losing Sanity, and going insane."""

# mypy: disable-error-code="empty-body"

from convalesce import (
    HOUR,
    Amount,
    Character,
    Dice,
    Refused,
    Table,
    Text,
    arg,
    command,
    fold,
    hookimpl,
    hookspec,
    options,
)
from convalesce_rules.health import Outcome, check
from convalesce_rules.sanity.bouts import is_in_a_bout, start_bout
from convalesce_rules.sanity.mind import (
    INTELLIGENCE,
    SANITY,
    Insanity,
    Sanity,
    fifth_of,
    require_sanity,
    sanity_with,
    shift,
)

_SHOCK = 5


@options
class Options:
    insanities: bool = arg("Whether losses bring insanity and bouts of madness.", default=True)


@command("sanity", example="sanity Ana 1/1d6", title="Sanity roll")
class FaceHorror:
    """Roll Sanity for a loss such as 1/1d6, or lose a single amount with no roll."""

    characters: tuple[Character, ...] = arg("Characters")
    loss: str = arg("The loss, such as 1/1d6")
    horror: str | None = arg("The horror, if one can get used to it", default=None)

    def run(self, table: Table) -> None:
        _read(self.loss)
        party = [character for character in table.characters if not character.npc]
        # One who is singled out loses Sanity even asleep, as to a nightmare.
        together = len(self.characters) > 1 or list(self.characters) == party
        for character in self.characters:
            if together and (character.is_("unconscious") or character.is_("torpor")):
                character.log(Text("Is unconscious, and sees nothing."), tag="passed_over")
                continue
            require_sanity(character)
            # An event each, so that all the players are asked for their dice at once.
            character.announce("on_horror", loss=self.loss, horror=self.horror or "")


def _read(loss: str) -> list[Amount]:
    try:
        if len(parts := loss.split("/")) <= 2:
            return [Amount.parse(part) for part in parts]
    except Refused:
        pass
    reason = Text("A loss of Sanity is written 3, 1d4 or 1/1d6, not {loss}.", loss=loss)
    raise Refused(reason, field="loss")


@hookspec
def on_horror(table: Table, character: Character, loss: str, horror: str = "") -> None:
    """The character faces something that costs Sanity, written as in the `sanity` command."""


@hookspec
def modify_sanity_loss(table: Table, character: Character, amount: int) -> int | None:
    """Give the points to add to a loss that is about to be taken, or to take off if negative."""


@hookspec
def on_sanity_lost(table: Table, character: Character, amount: int) -> None:
    """The character has lost so much Sanity, and has suffered any insanity that it brings."""


@hookimpl(specname="on_horror")
def roll_for_the_loss(table: Table, character: Character, loss: str, horror: str = "") -> None:
    amounts, suffered = _read(loss), dict(character[Sanity].horrors)
    room = max(amount.maximum for amount in amounts) - suffered.get(fold(horror), 0)
    if _is_spared(character):
        return
    if horror and room <= 0:
        character.log(Text("Is used to this horror, and loses nothing."), audience="owner")
        return
    outcome = roll_sanity(table, character) if len(amounts) == 2 else Outcome.SUCCESS
    amount = amounts[0] if outcome.succeeded else amounts[1]
    if outcome is Outcome.CRITICAL_FAILURE:
        amount = Amount(str(amount.maximum))
    lost = lose_sanity(table, character, amount, at_most=room if horror else None)
    if horror and lost:
        suffered[fold(horror)] = suffered.get(fold(horror), 0) + lost
        character.update(Sanity, horrors=tuple(suffered.items()))


def roll_sanity(table: Table, character: Character) -> Outcome:
    return check(table, character, Text("Sanity roll"), SANITY, character[Sanity].points, "sanity")


def _is_spared(character: Character) -> bool:
    if spared := is_in_a_bout(character):
        character.log(Text("Loses no Sanity during a bout of madness."), audience="owner")
    return spared


def lose_sanity(
    table: Table, character: Character, amount: int | Amount, *, at_most: int | None = None
) -> int:
    """Take Sanity away with no Sanity roll, and with all that follows. Return the points lost."""
    if _is_spared(character):
        return 0
    amount = Amount(str(amount))
    rolled = amount.roll(character, Text("Sanity lost"))
    points = rolled.total
    if at_most is not None and points > at_most:
        points = at_most
        told = Text("Is getting used to this horror: the loss stops at {amount}.", amount=points)
        character.log(told, audience="owner")
    if points:
        points += sum(
            table.hook.modify_sanity_loss(table=table, character=character, amount=points)
        )
    lost = shift(table, character, -max(0, points))
    stat, left = sanity_with(str(rolled) if amount.dice else ""), character[Sanity].points
    if not lost:
        character.log(Text("Loses no {stat}.", stat=stat), audience="owner")
        return 0
    told = Text("Loses {amount} {stat}, down to {left}.", amount=lost, stat=stat, left=left)
    character.log(told, audience="owner", tag="sanity_lost", option="sanity.insanities")
    if table.options(Options).insanities:
        _judge(table, character, lost)
        if character[Sanity].insanity != "none":
            start_bout(table, character)
    character.announce("on_sanity_lost", amount=lost)
    return lost


def _judge(table: Table, character: Character, lost: int) -> None:
    """The first insanity that the loss earns, unless the character has a worse one."""
    mind = character[Sanity]
    if mind.points == 0:
        _go_insane(character, "permanent", Text("Permanent insanity: no Sanity is left."))
    elif mind.insanity in ("indefinite", "permanent"):
        return
    elif mind.lost >= fifth_of(mind.at_start_of_day):
        told = Text(
            "Indefinite insanity: {lost} lost today, a fifth or more of {start}.",
            lost=mind.lost,
            start=mind.at_start_of_day,
        )
        _go_insane(character, "indefinite", told)
    elif lost >= _SHOCK and _understands(table, character):
        hours = character.roll(Dice(1, 10), Text("Hours of insanity")).total
        until = max(table.now + hours * HOUR, mind.insane_until or 0)
        told = Text("Temporary insanity, until {when}.", when=Text.moment(until))
        _go_insane(character, "temporary", told, until)


def _understands(table: Table, character: Character) -> bool:
    why, value = Text("Roll to grasp the horror"), character[Sanity].intelligence
    return check(table, character, why, INTELLIGENCE, value, "intelligence").succeeded


def _go_insane(
    character: Character, insanity: Insanity, told: Text, until: int | None = None
) -> None:
    character.update(Sanity, insanity=insanity, insane_until=until)
    character.log(told, audience="owner", weight="milestone", tag=f"{insanity}_insanity")
