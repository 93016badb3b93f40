"""At the last wound, nobody knows whether the character lives until someone looks."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from convalesce import (
    HOUR,
    Action,
    Badge,
    Character,
    Dice,
    Due,
    Effect,
    Fact,
    Moment,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    extends,
    hookimpl,
)
from convalesce_rules.health import Health
from convalesce_rules.major_wounds import Wounds

State: TypeAlias = Literal["none", "due", "unconscious", "dying", "coma"]

_MINUTE = HOUR // 60
_DEATH_SAVE = Text("Death save")
_BADGES = {
    "due": Text("Death save due"),
    "unconscious": Text("Unconscious"),
    "dying": Text("Dying"),
    "coma": Text("Coma"),
}


@component("convalesce.death_save", needs=Health)
class Fate:
    """The wounds and the Health last seen tell a correction, or healing that went unheard."""

    state: State = "none"
    until: Moment | None = None
    wounds_seen: int = 0
    health_seen: int = 0

    @property
    def tags(self) -> tuple[str, ...]:
        return () if self.state == "none" else ("unconscious",)


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=_DEATH_SAVE,
        requires=["major_wounds"],
        after=["dying"],
        independent=True,
    )


def _enter(character: Character, state: State, until: int | None = None) -> None:
    wounds, health = len(character[Wounds].open), character[Health].current
    character.put(Fate(state=state, until=until, wounds_seen=wounds, health_seen=health))


def _leave(character: Character, told: Text) -> None:
    character.drop(Fate)
    character.log(told, weight="milestone")


@hookimpl
def on_health_lost(character: Character) -> None:
    if character[Health].current == 0 and not character.dead:
        on_major_wound(character)


@hookimpl
def on_major_wound(character: Character) -> None:
    wounds = character[Wounds]
    # A new save must not call off a death that is already counting down.
    if len(wounds.open) >= wounds.max_wounds and character[Fate].state not in ("due", "dying"):
        _enter(character, "due")
        told = Text("Lies still: nobody knows more until someone looks.")
        character.log(told, weight="milestone", tag="death_save_due")
        character.halt(told, badge="death_save")


@command("death-save", example="death-save Rip")
class DeathSave:
    """Look at someone whose death save is due, and roll it."""

    character: Character = arg("Character")

    def run(self, table: Table) -> None:
        character = self.character
        if character[Fate].state != "due":
            raise Refused(Text("No death save is due for {name}.", name=character.name))
        (face,) = character.roll(Dice(1, 10, lowest=0), _DEATH_SAVE).faces
        character.log(Text("Death save: {face}.", face=face), tag="roll")
        if face == 0:
            _pull_through(table, character)
        elif face <= 2:
            turns = character.roll(Dice(1, 5), Text("Turns left to live")).total
            _enter(character, "dying", table.now + turns * table.turn)
            told = Text(
                "Dies in {count} turn, unless healed.",
                "Dies in {count} turns, unless healed.",
                count=turns,
            )
            character.log(told, weight="milestone", tag="dying")
        elif face <= 4:
            _enter(character, "coma")
            character.log(Text("In a coma, until the GM ends it."), weight="milestone", tag="coma")
        else:
            _die(table, character)


def _pull_through(table: Table, character: Character) -> None:
    minutes = character.roll(Dice(2, 10), Text("Minutes unconscious")).total
    lost = character.roll(Dice(1, 5), Text("Maximum Health lost")).total
    health = character[Health]
    maximum = max(1, health.maximum - lost)
    character.update(Health, maximum=maximum, current=min(health.current, maximum))
    _enter(character, "unconscious", table.now + minutes * _MINUTE)
    told = Text(
        "Alive, and will wake in {time}. Maximum Health falls to {maximum}.",
        time=Text.duration(minutes * _MINUTE),
        maximum=maximum,
    )
    character.log(told, weight="milestone")


def _wake(table: Table, character: Character) -> None:
    _leave(character, Text("Wakes up."))


def _die(table: Table, character: Character) -> None:
    character.drop(Fate)
    character.kill(Text("Dies of their wounds."))


@hookimpl
def next_due(character: Character) -> Iterator[Due]:
    fate = character.get(Fate)
    if fate and fate.until is not None:
        dying = fate.state == "dying"
        why = Text("Death, unless healed") if dying else Text("Comes round")
        yield Due(fate.until, why, then=_die if dying else _wake)


@hookimpl
def refuse(character: Character, action: str) -> Text | None:
    fate, name = character.get(Fate), character.name
    if fate is None:
        return None
    if action == "act":
        return Text("{name} is unconscious.", name=name)
    if fate.state == "due" and action == "skip":
        return Text.term(
            Text("{name}'s death save is due", name=name),
            Text("{name}'s death save is due (look with “death-save”)", name=name),
        )
    if fate.state == "due" and action in ("heal", "short_term_recovery", "wound_recovery"):
        return Text("Nothing heals {name} until the death save is rolled.", name=name)
    return None


@hookimpl
def adjust_healing(character: Character, healing: Effect) -> Effect | None:
    return healing.with_amount(0) if character[Fate].state == "due" else None


@hookimpl
def on_heal(character: Character) -> None:
    if character[Fate].state == "dying":
        _leave(character, Text("Out of danger."))


@hookimpl
def on_change(character: Character) -> None:
    """Taking a wound away takes its danger with it."""
    if fate := character.get(Fate):
        if fate.state in ("due", "dying") and len(character[Wounds].open) < fate.wounds_seen:
            _leave(character, Text("Out of danger."))
        else:
            _enter(character, fate.state, fate.until)


@hookimpl
def on_enable(table: Table, character: Character) -> None:
    """Nobody dies of the plugin's return: a countdown that ran out meanwhile is a save to make."""
    fate = character.get(Fate)
    if fate is None:
        return
    if character[Health].current > fate.health_seen:
        _leave(character, Text("Out of danger."))
    elif fate.state == "dying" and fate.until is not None and fate.until <= table.now:
        character.update(Fate, state="due", until=None)


@hookimpl
def on_revive(character: Character) -> None:
    character.drop(Fate)


@extends("set")
class SetFate:
    death_save: State | None = arg(_DEATH_SAVE, default=None)

    def apply(self, table: Table, character: Character) -> None:
        if self.death_save is None:
            return
        character.expect(Health)
        if self.death_save == "none":
            character.drop(Fate)
        elif self.death_save != character[Fate].state:
            _enter(character, self.death_save)


@hookimpl
def needs_healing(character: Character) -> bool:
    return character.has(Fate)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    if not character.has(Health):
        return
    state = "none" if character.dead else character[Fate].state
    yield Fact("death_save", state, public=True)
    if label := _BADGES.get(state):
        tone: Literal["warning", "danger"] = "warning" if state == "unconscious" else "danger"
        yield Badge("death_save", label, tone, until=character[Fate].until)
    if state == "due":
        yield Action(_DEATH_SAVE, "death-save", pressing=True)
    elif state == "coma":
        yield Action(Text("End the coma"), "set", {"death_save": "none"}, pressing=True)
