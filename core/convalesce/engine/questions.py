"""Where answers come from: an event's earlier runs, the command, the seed, or people."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from attrs import evolve

from convalesce.api.dice import Dice, Rolled
from convalesce.api.text import Text
from convalesce.engine.attempt import MustWait, WrongAnswer
from convalesce.engine.context import Context
from convalesce.engine.draws import Draw, digest
from convalesce.registry import guard
from convalesce.state import codec
from convalesce.state.values import Answer, Pick, Question


def roll(
    context: Context,
    roller: str,
    dice: Dice,
    why: Text,
    against: Text,
    outcome: Callable[[Rolled], Hashable] | None,
) -> Rolled:
    attempt, record, plugin = context.attempt, context.frame[roller], guard.acting.get()
    supply = attempt.supply
    place = attempt.next_place(f"{plugin} {roller} {dice.faces}")
    rolls_their_own = record.rolls == "table" and not record.shelved and attempt.event is not None
    if not (rolls_their_own or supply.faces or attempt.unused):
        return _draw(context, roller, dice, outcome)

    purpose = _purpose(roller, str(dice.faces), why)
    faces = [int(f) for f in attempt.recall(place, purpose, dice.count) if f in dice.faces]
    if supply.faces and not supply.serves(roller):
        supply.held_up = Text("The next roll is someone else's.")
    while supply.faces and supply.serves(roller) and len(faces) < dice.count:
        faces.append(_read_face(supply.faces.popleft(), dice))
    if rolls_their_own and supply.auto and supply.serves(roller):
        faces += _draw(context, roller, evolve(dice, count=dice.count - len(faces))).faces
    attempt.answers += [Answer(purpose, face, place) for face in faces]
    missing = dice.count - len(faces)
    if missing and rolls_their_own:
        asked = Dice(missing, dice.sides, lowest=dice.lowest, step=dice.step)
        raise MustWait(Question("", roller, plugin, why, against, dice=asked))
    return Rolled(dice, (*faces, *_draw(context, roller, evolve(dice, count=missing)).faces))


def choose(context: Context, chooser: str, pick: Pick, why: Text) -> int | str:
    if not pick.accepts(pick.default):
        raise ValueError(f"the default {pick.default!r} is not among what may be chosen")
    attempt, plugin = context.attempt, guard.acting.get()
    supply, kind = attempt.supply, "choice" if pick.choices else "number"
    place, purpose = attempt.next_place(f"{plugin} {chooser} {kind}"), _purpose(chooser, kind, why)
    value = next(filter(pick.accepts, attempt.recall(place, purpose, 1)), None)
    if value is None and pick.accepts(supply.pick):
        value, supply.pick = supply.pick, None
    if value is None and not (supply.auto and supply.serves(chooser)):
        if _is_asked(context, chooser):
            supply.held_up = Text("A choice comes first.")
            raise MustWait(Question("", chooser or None, plugin, why, Text(""), pick=pick))
        return pick.default
    attempt.answers.append(Answer(purpose, pick.default if value is None else value, place))
    return attempt.answers[-1].value


def _is_asked(context: Context, chooser: str) -> bool:
    event, skip, record = context.attempt.event, context.world.skip, context.frame[chooser]
    if event is None or record.npc or record.shelved or context.takes_defaults:
        return False
    if skip is None or skip.kind == "turn" or event.kind == "command":
        return True
    return not (skip.through or context.frame[event.holder].npc)  # No NPC holds a skip up.


def _purpose(holder: str, request: str, why: Text) -> str:
    """Campaigns hold these digests, so what goes into them never changes."""
    return f"{digest(codec.dumps([holder, guard.acting.get(), request, codec.write(why)])):x}"


def _draw(
    context: Context, roller: str, dice: Dice, outcome: Callable[[Rolled], Hashable] | None = None
) -> Rolled:
    draw = Draw(roller, context.frame[roller].dice_drawn, dice, outcome)
    if dice.count:
        context.change(roller, dice_drawn=draw.start + dice.count)
        if context.draws is not None:
            context.draws.append(draw)
    return draw.rolled(context.world.seed)


def _read_face(face: int, dice: Dice) -> int:
    """Real dice print 10 as 0, and 100 as 00, so either is the end that this die has."""
    top = dice.sides * dice.step
    if (
        face not in dice.faces
        and top in (10, 100)
        and face in (0, top)
        and top - face in dice.faces
    ):
        return top - face
    if face not in dice.faces:
        reason = Text(
            "This die has no face {face}: it reads {faces}.", face=face, faces=spell_faces(dice)
        )
        guard.abort(WrongAnswer(reason, field="dice"))
    return face


def spell_faces(dice: Dice) -> str:
    faces = dice.faces
    if dice.step == 1 or len(faces) == 1:
        return f"{faces[0]}-{faces[-1]}"
    return f"{faces[0]}, {faces[1]}... {faces[-1]}"
