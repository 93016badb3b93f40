"""Where answers come from: an event's earlier runs, the command, the seed, or people."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NoReturn

from attrs import evolve

from convalesce.api.dice import Dice, Rolled
from convalesce.api.text import Text, in_english
from convalesce.engine.attempt import Attempt, Drawn, MustWait, Need, WrongAnswer
from convalesce.engine.context import Context
from convalesce.engine.draws import SECRET, Draw, digest
from convalesce.engine.log import finish_lines
from convalesce.registry import guard
from convalesce.state.records import TABLE
from convalesce.state.values import Pick, Question

_MOST_LINES_SO_FAR = 10


def roll(
    context: Context,
    roller: str,
    dice: Dice,
    why: Text,
    against: Text,
    outcome: Callable[[Rolled], Hashable] | None,
    *,
    secret: bool = False,
) -> Rolled:
    attempt, record, plugin = context.attempt, context.frame[roller], guard.acting.get()
    supply, request = attempt.supply, attempt.request(roller, plugin, str(dice.faces), why)
    rolls_their_own = record.rolls == "table" and not record.shelved and _can_ask(context, roller)
    stream = SECRET if secret else roller
    if not (rolls_their_own or supply.faces or attempt.unused):
        return _draw(context, stream, request, dice, against, outcome)

    faces = [int(face) for face in attempt.recall(request, dice.count) if face in dice.faces]
    if supply.faces and not (supply.serves(roller) or secret):
        supply.held_up = Text("The next roll is someone else's.")
    while supply.faces and supply.serves(roller) and len(faces) < dice.count:
        faces.append(_read_face(supply.faces.popleft(), dice))
    attempt.answers += request.met_by(faces)
    missing = dice.count - len(faces)
    if missing and rolls_their_own and not (supply.auto and supply.speaks_for(roller)):
        asked = Dice(missing, dice.sides, lowest=dice.lowest, step=dice.step)
        _wait(context, Question("", roller, plugin, why, against, asked, audience=context.audience))
    rest = _draw(context, stream, request, evolve(dice, count=missing), against)
    return Rolled(dice, (*faces, *rest.faces))


def _wait(context: Context, question: Question) -> NoReturn:
    """The event is rolled back, so the question keeps the lines that it has written so far."""
    earlier = len(context.frame.log)
    finish_lines(context)
    so_far = tuple(line.entry for line in context.frame.log[earlier:])
    raise MustWait(evolve(question, so_far=so_far[-_MOST_LINES_SO_FAR:]))


def _can_ask(context: Context, roller: str) -> bool:
    event, skip = context.attempt.event, context.world.skip
    return event is not None and (event.by_choice or not (skip and roller in skip.rolls_for))


def choose(context: Context, chooser: str, pick: Pick, why: Text) -> int | str:
    if not pick.accepts(pick.default):
        raise ValueError(f"the default {pick.default!r} is not among what may be chosen")
    attempt, plugin, supply = context.attempt, guard.acting.get(), context.attempt.supply
    request = attempt.request(chooser, plugin, "choice" if pick.choices else "number", why)
    earlier = attempt.recall(request, 1)
    value = next(filter(pick.accepts, earlier), None)
    if value is None:
        if not _is_asked(context, chooser):
            return pick.default
        if supply.speaks_for(chooser) and pick.accepts(supply.pick):
            value, supply.pick = supply.pick, None
        elif supply.speaks_for(chooser) and supply.auto:
            value = pick.default
    if value is None:
        attempt.answers += request.met_by(earlier)  # It keeps the next pick from taking its place.
        supply.held_up = Text("A choice comes first.")
        _wait(context, Question("", chooser or None, plugin, why, Text(""), pick=pick))
    attempt.answers += request.met_by([value])
    return value


def keep_drawn_dice(context: Context, attempt: Attempt) -> None:
    """For an event that must wait. Its question may show its dice, so they are cast for good.

    Otherwise the next roll would get the same faces, and this event new ones.
    """
    spend_drawn_dice(context, attempt)
    for drawn in attempt.drawn:
        # One who is being added has no other roll, and will draw the same again unless asked.
        if drawn.request.holder in context.frame or attempt.supply.auto:
            attempt.answers += drawn.request.met_by(drawn.faces)


def spend_drawn_dice(context: Context, attempt: Attempt) -> None:
    """No die is drawn twice, not even one that a rollback has taken out of the frame."""
    for stream, count in attempt.dice_drawn.items():
        context.spend_dice(stream, count)


def _is_asked(context: Context, chooser: str) -> bool:
    event, skip, record = context.attempt.event, context.world.skip, context.frame[chooser]
    if event is None or record.npc or record.shelved or context.takes_defaults:
        return False
    if context.audience == "gm" and chooser != TABLE:
        return False
    if skip is None or skip.kind == "turn" or event.kind == "command":
        return True
    return not (skip.through or context.frame[event.holder].npc)  # No NPC holds a skip up.


def _draw(
    context: Context,
    stream: str,
    request: Need,
    dice: Dice,
    against: Text,
    outcome: Callable[[Rolled], Hashable] | None = None,
) -> Rolled:
    if not dice.count:
        return Rolled(dice, ())
    attempt, world = context.attempt, context.world
    # The frame forgets dice that were drawn under a refusal which a rule then caught.
    start = max(context.dice_drawn(stream), attempt.dice_drawn.get(stream, 0))
    kept: tuple[int, ...] = ()
    if context.earlier_casts and (casts := context.earlier_casts.get(request.purpose)):
        cast = casts.popleft()
        # Otherwise the next such roll could be drawn from where these faces came.
        start, kept = max(start, cast.start), cast.faces[: dice.count]
    draw, occasion = Draw(stream, start, dice, outcome), ""
    if context.seen_elsewhere:
        # After an undo the same roll comes out the same, and its faces foretell no other.
        told = f"{world.time} {dice} {in_english(request.why)} {in_english(against)}"
        occasion = f"{digest(told):x}"
        if context.seen_elsewhere(stream, start, draw.end, occasion):
            draw, occasion = draw._replace(salt=f" {occasion}"), ""
    if context.doubted == "outcome":
        draw = draw.with_other_faces(world.seed)
    faces = (*kept, *draw.rolled(world.seed).faces[len(kept) :])
    context.spend_dice(stream, draw.end)
    attempt.dice_drawn[stream] = draw.end
    attempt.drawn.append(drawn := Drawn(request, stream, start, faces, occasion))
    context.drawn.append(drawn)
    if context.draws is not None:
        context.draws.append(draw)
    return Rolled(dice, faces)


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
