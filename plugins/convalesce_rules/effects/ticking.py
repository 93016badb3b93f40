"""What effects do as time passes."""
# mypy: disable-error-code="empty-body"

import functools
import zlib
from collections.abc import Iterable, Iterator

from attrs import evolve

from convalesce import (
    Amount,
    Audience,
    Bar,
    Character,
    Due,
    Effect,
    Moment,
    Table,
    Text,
    component,
    fold,
    hookimpl,
    hookspec,
)
from convalesce.scripting import read_duration
from convalesce_rules.effects.lasting import (
    Lasting,
    announce_start,
    effects_of,
    end,
    find,
    script_of,
    store,
)
from convalesce_rules.scripts.model import NOTHING, Script, Step, Values
from convalesce_rules.scripts.playing import holds, period_of, play

_PAST = "past_armour"
_OF_A_PLAIN_BLOW = {"amount", "type", "source", "soak", _PAST}


@component("convalesce.effect_blow")
class LastBlow:
    """An effect has just struck someone who was standing. They may yet fall of it."""

    effect: str
    at: Moment


@hookspec
def effect_blow_fields(character: Character) -> Iterable[str]:
    """Name which of `source` and `soak` this plugin reads in a blow to this character."""


@hookspec
def effect_finds_nothing(table: Table, character: Character, blow: Effect) -> bool | None:
    """The vital bar is empty. Say True if this blow would do nothing, and False if it would."""


def fields_read(table: Table, character: Character) -> set[str]:
    return {name for names in table.hook.effect_blow_fields(character=character) for name in names}


def _is_plain_blow(step: Step) -> bool:
    return step.command == "damage" and not step.to and step.args.keys() <= _OF_A_PLAIN_BLOW


def _only_blow(script: Script) -> Step | None:
    """The blow that is all that a script does each period, if there is such a thing."""
    if len(script.then) != 1 or script.roll or not script.every:
        return None
    return step if _is_plain_blow(step := script.then[0]) and not step.tests else None


def _blow(table: Table, character: Character, effect: Lasting, step: Step, amount: int) -> Effect:
    read, args = fields_read(table, character), step.args
    offered = {"source": args.get("source") or effect.name, "soak": args.get("soak")}
    fields = {name: value for name, value in offered.items() if value and name in read}
    return Effect(amount, fields | {name: args[name] for name in args.keys() & {"type", _PAST}})


def _is_empty(bar: Bar | None) -> bool:
    if bar is None or not bar.burden:
        return bar is None or bar.value <= 0
    return bar.maximum is not None and bar.value >= bar.maximum


def _is_down(character: Character) -> bool:
    return character.dead or _is_empty(character.vital_bar) or bool(character.objection("act"))


def _checksum(character: Character) -> int:
    return zlib.crc32(repr((character.facts, character.vital_bar)).encode())


def _should_idle(table: Table, character: Character, effect: Lasting, script: Script) -> bool:
    if not holds(table, character, script.tests):
        return True
    step = _only_blow(script)
    return step is not None and _finds_nothing(table, character, effect, step)


def _finds_nothing(table: Table, character: Character, effect: Lasting, step: Step) -> bool:
    """If no rule says what a blow does to an empty bar, the last one that was dealt tells."""
    if not (most := Amount.parse(str(step.args["amount"])).maximum):
        return True
    if not _is_empty(character.vital_bar):
        return False
    blow = _blow(table, character, effect, step, most)
    if answers := table.hook.effect_finds_nothing(table=table, character=character, blow=blow):
        return all(answers)
    return effect.found == _checksum(character)


@hookimpl
def on_change(table: Table, character: Character) -> None:
    """An effect idles while there is nothing to take, and then goes on at its old pace."""
    for effect in effects_of(character):
        if (settled := _settled(table, character, effect)) != effect:
            store(character, settled)
    if (last := character.get(LastBlow)) and (last.at != table.now or _is_down(character)):
        character.drop(LastBlow)
        if last.at == table.now and (cause := find(character, last.effect)):
            _name_the_cause(character, cause)


def _settled(table: Table, character: Character, effect: Lasting) -> Lasting:
    """The effect as it should be now, since its script may have been edited."""
    script = script_of(table, effect)
    if effect.saved and effect.onset is None:
        effect = _following(table, effect, script)
    if (
        effect.next_blow is not None
        and _should_idle(table, character, effect, script) != effect.idle
    ):
        effect = evolve(effect, idle=not effect.idle)
        return effect if effect.idle else _caught_up(table, effect)
    return effect


def _following(table: Table, effect: Lasting, script: Script) -> Lasting:
    if saved := table.hook.saved_effect(table=table, name=effect.name):
        if "seen_by" in effect.follows:
            effect = evolve(effect, seen_by=saved.seen_by)
        if "for" in effect.follows and effect.since is not None:
            amount, unit = read_duration(saved.lasts or "0s", table)
            if not amount.dice:
                effect = evolve(
                    effect, until=effect.since + unit + (effect.grace or 0) if unit else None
                )
    period = period_of(table, script) if script.every else 0
    is_in_step = (effect.every or 0) == period
    return effect if is_in_step else evolve(effect, every=period or None).wound_up(table)


def _caught_up(table: Table, effect: Lasting) -> Lasting:
    """The same, with none of the blows that are past."""
    if effect.next_blow is None or effect.next_blow > table.now:
        return effect
    period = period_of(table, script_of(table, effect))
    return effect.striking_at(table.now + period - (table.now - effect.next_blow) % period)


def _name_the_cause(character: Character, effect: Lasting) -> None:
    told = Text("Brought down by {effect}.", effect=effect.label)
    character.log(told, audience=effect.audience, weight="milestone", tag="brought_down")


@hookimpl
def adjust_blow(character: Character, blow: Effect) -> None:
    """A fall is now this blow's doing."""
    character.drop(LastBlow)


@hookimpl
def next_due(table: Table, character: Character) -> Iterator[Due]:
    for effect in effects_of(character):
        name, script = effect.label, script_of(table, effect)
        audience: Audience = "gm" if effect.audience == "gm" else "owner"
        if effect.onset is not None:
            why, start = Text("Onset: {effect}", effect=name), functools.partial(begin, effect)
            yield Due(effect.onset, why, start, audience=audience)
            continue
        if script.tests and _settled(table, character, effect) != effect:
            yield Due(table.now, then=on_change)  # Orders or the table have changed.
        if effect.next_blow is not None and not effect.idle:
            why = Text("Damage: {effect}", effect=name)
            why = why if _only_blow(script) else Text("{name}", name=name)
            yield Due(effect.next_blow, why, functools.partial(_tick, effect), audience=audience)
        if effect.until is not None:  # After the blow, since the last period has one too.
            why, stop = Text("End: {effect}", effect=name), functools.partial(_end, effect)
            yield Due(effect.until, why, stop, audience=audience)


def begin(effect: Lasting, table: Table, character: Character) -> None:
    """A saved effect's onset is over."""
    effect = evolve(effect, onset=None).counted_in_goes(table, character)
    script = script_of(table, effect)
    period = period_of(table, script) if script.every else None
    store(character, effect := evolve(effect, every=period).wound_up(table))
    announce_start(table, character, effect)
    if script.when == "start":
        set_off(table, character, effect)


@hookimpl(specname="on_effect_end")
def play_the_ending(table: Table, character: Character, name: str, seen_by: Audience) -> None:
    ended = Lasting(name=name, saved=True, seen_by=seen_by, dose=-1)
    if script_of(table, ended).when == "end":
        set_off(table, character, ended)


def _tick(effect: Lasting, table: Table, character: Character) -> None:
    store(character, effect.wound_up(table))
    if effect.saved:
        set_off(table, character, effect)
        return
    with table.seen_by(effect.audience):  # Its blow lands before anyone is asked to roll.
        _strike(table, character, effect, script_of(table, effect).then[0])


def set_off(table: Table, character: Character, effect: Lasting, event: Values = NOTHING) -> None:
    """Play an effect's script once."""

    def own_step(step: Step) -> bool:
        if step.command == "lift" and "text" not in step.args:
            if present := _present(character, effect):
                end(character, [present])
            return True
        if is_blow := _is_plain_blow(step) and step.args.get(_PAST, True):
            _strike(table, character, effect, step)
        return bool(is_blow)

    play(table, character, script_of(table, effect), event, own_step)


def _present(character: Character, effect: Lasting) -> Lasting | None:
    return next((each for each in effects_of(character) if each.key == effect.key), None)


def _strike(table: Table, character: Character, effect: Lasting, step: Step) -> None:
    name, was_down = effect.label, _is_down(character)
    found = _checksum(character) if was_down else None
    why = Text("Damage: {effect}", effect=name)
    tally = Amount.parse(str(step.args["amount"])).roll(character, why, by=table)
    told = Text("Suffers from {effect}.", effect=name)
    if tally.rolls:
        told = Text("Suffers from {effect} ({dice}).", effect=name, dice=str(tally))
    character.log(told)
    landed = character.damage(_blow(table, character, effect, step, tally.total))
    if present := _present(character, effect):  # The blow may have ended it.
        store(character, evolve(present, found=found if landed else None))
    if character.dead or (not was_down and _is_down(character)):
        _name_the_cause(character, effect)
    elif landed and not was_down:
        character.put(LastBlow(effect=fold(effect.name), at=table.now))


def _end(effect: Lasting, table: Table, character: Character) -> None:
    end(character, [effect])


@hookimpl(optionalhook=True)
def on_go_end(table: Table, character: Character) -> None:
    """An effect ends with the last go that it covers, after any blow that it still owes."""
    for effect in effects_of(character):
        if effect.grace is None or effect.until is None or effect.until > table.now + table.turn:
            continue
        if effect.next_blow is not None and not effect.idle and not character.dead:
            _tick(effect, table, character)
        if present := _present(character, effect):
            end(character, [present])


@hookimpl
def on_enable(table: Table, character: Character) -> None:
    """No blow is owed for the time that this rule was off."""
    for effect in effects_of(character):
        if effect.next_blow is not None and effect.next_blow <= table.now:
            store(character, effect.wound_up(table))


@hookimpl
def refuse(table: Table, character: Character, action: str) -> Text | None:
    if action != "skip":
        return None
    endless = [
        effect.label
        for effect in effects_of(character)
        if effect.next_blow is not None and effect.until is None and not effect.idle
        if _harms_each_turn(table, script_of(table, effect))
    ]
    if not endless:
        return None
    words = Text(
        "{name} takes damage every turn from {effects}", name=character.name, effects=endless
    )
    return Text.term(words, Text("{problem} (end that with “lift”)", problem=words))


def _harms_each_turn(table: Table, script: Script) -> bool:
    harms = any(step.command == "damage" for step in script.steps)
    return harms and bool(script.every) and period_of(table, script) <= table.turn


@hookimpl
def needs_healing(table: Table, character: Character) -> bool:
    return any(_is_left_to_heal(table, effect) for effect in effects_of(character))


def _is_left_to_heal(table: Table, effect: Lasting) -> bool:
    script = script_of(table, evolve(effect, onset=None) if effect.onset else effect)
    is_striking = effect.onset is not None or (effect.next_blow is not None and not effect.idle)
    return script.ailment or (is_striking and _only_blow(script) is not None)
