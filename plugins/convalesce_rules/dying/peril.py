"""Passing out, dying and holding on."""

from collections.abc import Iterator
from typing import Literal

from convalesce import (
    HOUR,
    Badge,
    Character,
    Dice,
    Due,
    Duration,
    Effect,
    Fact,
    Moment,
    Refused,
    Table,
    Text,
    arg,
    component,
    extends,
    hookimpl,
    hookspec,
    options,
)
from convalesce_rules.common import given
from convalesce_rules.health import STAT_LABELS, Health, Outcome, check

_DYING_ROLL = Text("Roll to stay alive")
_HOURLY_ROLL = Text("Roll to stay stable")


@options
class Options:
    kills_at: Literal["maximum", "beyond_maximum", "never"] = arg(
        "The blow that kills outright: the maximum Health, more than that, or none.",
        default="maximum",
    )
    faint: Duration | None = arg(
        "How long someone who has Health left stays unconscious.", default=HOUR, minimum=1
    )
    heavy_blow: bool = arg(
        "Whether a blow of half the maximum Health is as dangerous as a new major wound, "
        "for a game that has none.",
        default=False,
    )
    first_aid: Dice = arg("Health that first aid gives back.", default=Dice(0, 1, 1))
    medicine: Dice = arg("Health that medicine gives back.", default=Dice(1, 3))


@component("dying", needs=Health)
class Peril:
    """`health_seen` is the Health at which an unconscious or dying character was last seen."""

    unconscious: bool = False
    state: Literal["safe", "dying", "stabilised"] = "safe"
    next_roll: Moment | None = None
    last_blow: Moment | None = None
    had_first_aid: bool = False
    had_medicine: bool = False
    fainted_at: Moment | None = None
    health_seen: int = 0

    @property
    def tags(self) -> tuple[str, ...]:
        return (self.state, "unconscious") if self.unconscious else (self.state,)


def start_dying(table: Table, character: Character) -> None:
    if character[Peril].state != "dying":
        # The first roll ends the turn after the current one.
        character.update(
            Peril, state="dying", unconscious=True, next_roll=table.now + 2 * table.turn
        )
        character.log(Text("Dying."), weight="milestone", tag="dying")
        character.halt(Text("Dying."), badge="dying")


def stabilise(table: Table, character: Character) -> None:
    if character[Peril].state != "stabilised":
        character.update(Peril, state="stabilised", next_roll=table.now + HOUR)
        character.log(Text("Stabilised."), weight="milestone")


def end_peril(character: Character) -> None:
    if character[Peril].state != "safe":
        character.update(Peril, state="safe", next_roll=None)
        character.log(Text("Out of danger."), weight="milestone")


def _pass_out(character: Character) -> None:
    if not character[Peril].unconscious:
        character.update(Peril, unconscious=True)
        told = Text("Falls unconscious.")
        character.log(told, weight="milestone", tag="unconscious")
        character.halt(told, badge="unconscious")


def _wake(character: Character) -> None:
    character.update(Peril, unconscious=False, fainted_at=None)
    character.log(Text("Wakes up."))


def _roll_physique(table: Table, character: Character, why: Text, tag: str) -> Outcome:
    physique = character[Health].physique
    return check(table, character, why, STAT_LABELS["physique"], physique, "physique", tag)


def _is_doomed(character: Character) -> bool:
    """An NPC with no Physique is an extra, whom nobody will come back to decide for."""
    dying = character[Peril].state == "dying"
    return dying and character.npc and character[Health].physique is None


def _die(character: Character, reason: Text) -> None:
    character.drop(Peril)
    character.kill(reason)


@hookimpl
def on_health_lost(table: Table, character: Character, amount: int) -> None:
    health, options = character[Health], table.options(Options)
    kills_at = options.kills_at
    if amount >= health.maximum and not character.objection("killed_outright"):
        if kills_at == "maximum" or (kills_at == "beyond_maximum" and amount > health.maximum):
            character.update(Health, current=0)
            _die(character, Text("Killed outright."))
            return
        character.log(Text("The blow is just short of killing."), option="kills_at")
    character.update(Peril, last_blow=table.now, had_first_aid=False, had_medicine=False)
    if health.current == 0:
        _pass_out(character)
        if character.is_("major_wound"):
            start_dying(table, character)


@hookimpl
def on_damage(table: Table, character: Character, blow: Effect) -> None:
    health = character.get(Health)
    is_heavy = health and table.options(Options).heavy_blow and blow.amount >= health.half
    if is_heavy and not character.is_("major_wound"):
        character.log(Text("A heavy blow."), option="heavy_blow")
        character.announce("on_heavy_blow")


@hookimpl(optionalhook=True)
def effect_finds_nothing(table: Table, character: Character, blow: Effect) -> bool | None:
    """At 0 Health a blow may still start the dying, or kill outright."""
    health, options = character.get(Health), table.options(Options)
    if health is None:
        return None
    least_fatal = {"maximum": health.maximum, "beyond_maximum": health.maximum + 1}
    if options.kills_at in least_fatal and blow.amount >= least_fatal[options.kills_at]:
        return character.objection("killed_outright") is not None
    is_heavy = options.heavy_blow and blow.amount >= health.half
    return character[Peril].state == "dying" or not (is_heavy or character.is_("major_wound"))


@hookspec
def on_heavy_blow(table: Table, character: Character) -> None:
    """Under `dying.heavy_blow`, a blow of half the maximum has landed, and left no wound."""


@hookimpl(specname="on_heavy_blow")
def after_heavy_blow(table: Table, character: Character) -> None:
    _face_shock(table, character)


@hookimpl(optionalhook=True)
def on_major_wound(table: Table, character: Character) -> None:
    _face_shock(table, character)


def _face_shock(table: Table, character: Character) -> None:
    if character[Health].current == 0:
        start_dying(table, character)
    elif not character[Peril].unconscious:
        why = Text("Roll to stay conscious")
        if _roll_physique(table, character, why, "consciousness").failed:
            _pass_out(character)


@hookimpl
def on_heal(character: Character) -> None:
    peril = character.get(Peril)
    if peril and peril.unconscious and peril.state != "dying":
        _wake(character)


@hookimpl
def on_enable(table: Table, character: Character) -> None:
    """Forget what healing has ended meanwhile, and roll for none of the time that has passed."""
    health, peril = character.get(Health), character.get(Peril)
    if health is None or peril is None:
        return
    if health.current > peril.health_seen:
        end_peril(character)
        if peril.unconscious:
            _wake(character)
    elif peril.next_roll is not None and peril.next_roll <= table.now:
        character.update(Peril, next_roll=None)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    health = character.get(Health)
    if health is None:
        return
    if health.current == 0:
        _pass_out(character)
    if (peril := character.get(Peril)) is None:
        return
    fainted = peril.unconscious and peril.state == "safe" and health.current > 0
    since = table.now if peril.fainted_at is None else peril.fainted_at
    seen = health.current if peril.unconscious or peril.state != "safe" else 0
    character.update(Peril, fainted_at=since if fainted else None, health_seen=seen)
    has_a_deadline = health.physique is not None or _is_doomed(character)
    if peril.state != "safe" and peril.next_roll is None and has_a_deadline:
        character.update(
            Peril, next_roll=table.now + (2 * table.turn if peril.state == "dying" else HOUR)
        )


@hookimpl
def on_revive(character: Character) -> None:
    character.drop(Peril)


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    peril = character.get(Peril)
    if peril and _is_doomed(character):
        at = table.now if peril.next_roll is None else peril.next_roll
        yield Due(at, Text("Death, unless healed"), then=_die_unrolled)
    elif peril and peril.next_roll is not None:
        dying = peril.state == "dying"
        yield Due(peril.next_roll, _DYING_ROLL if dying else _HOURLY_ROLL, then=_roll_to_hold_on)
    if peril and peril.fainted_at is not None and (faint := table.options(Options).faint):
        yield Due(peril.fainted_at + faint, Text("Comes round"), then=_come_round)


def _come_round(table: Table, character: Character) -> None:
    _wake(character)


def _die_unrolled(table: Table, character: Character) -> None:
    told = Text("Dies of their wounds, with no {stat} to roll.", stat=STAT_LABELS["physique"])
    _die(character, told)


def _roll_to_hold_on(table: Table, character: Character) -> None:
    dying = character[Peril].state == "dying"
    outcome = _roll_physique(table, character, _DYING_ROLL if dying else _HOURLY_ROLL, "dying")
    if outcome is Outcome.SKIPPED:  # The GM decides, or gives them a Physique.
        character.update(Peril, next_roll=None)
    elif outcome.succeeded:
        character.update(Peril, next_roll=table.now + (table.turn if dying else HOUR))
    elif dying:
        _die(character, Text("Dies of their wounds."))
    else:
        start_dying(table, character)


@hookimpl
def refuse(character: Character, action: str) -> Text | None:
    if action == "skip" and character[Peril].state == "dying":
        return Text.term(
            Text("{name} is dying, and rolls every turn", name=character.name),
            Text("{name} is dying (go on with “turn”)", name=character.name),
        )
    if action == "act" and character[Peril].unconscious:
        return Text("{name} is unconscious.", name=character.name)
    return None


@extends("set")
class SetPeril:
    unconscious: bool | None = arg("Unconscious", default=None)
    dying: bool | None = arg("Dying", default=None)
    stabilised: bool | None = arg("Stabilised", default=None)

    def apply(self, table: Table, character: Character) -> None:
        if not given(self):
            return
        character.expect(Health)
        state = character[Peril].state
        if self.dying and self.stabilised:
            raise Refused(Text("No one is both dying and stabilised."), field="stabilised")
        if self.dying:
            start_dying(table, character)
        elif self.stabilised:
            stabilise(table, character)
        elif given(self).get(state) is False:
            end_peril(character)
        if self.unconscious is not None:
            character.update(Peril, unconscious=self.unconscious)


@hookimpl
def needs_healing(character: Character) -> bool:
    return character[Peril].state != "safe"


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge]:
    health = character.get(Health)
    if health is None:
        return
    peril = Peril() if character.dead else character[Peril]
    states = {
        "unconscious": (peril.unconscious, Text("Unconscious")),
        "dying": (peril.state == "dying", Text("Dying")),
        "stabilised": (peril.state == "stabilised", Text("Stabilised")),
    }
    for name, (holds, label) in states.items():
        yield Fact(name, holds, public=True)
        if holds:
            yield Badge(name, label, "danger" if name == "dying" else "warning")
