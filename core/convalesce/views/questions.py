"""Open questions as JSON."""

from __future__ import annotations

from convalesce.api.fields import Json, choice_label
from convalesce.api.text import Text
from convalesce.commands.answers import can_withdraw, is_roll_of_a_skip
from convalesce.engine.context import Context
from convalesce.engine.frame import Frame
from convalesce.engine.questions import spell_faces
from convalesce.state.records import TABLE
from convalesce.state.values import Event, Question
from convalesce.views.entries import entry_text
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer


def open_questions(context: Context, viewer: Viewer, say: Translator) -> list[Json]:
    """Those that this viewer may answer."""
    frame = context.frame
    return [
        _question(frame, event, event.question, viewer, say.by(event.question.plugin))
        | {"so_far": _so_far(context, event.question, viewer, say)}
        for event in frame.world.waiting
        if event.question and may_answer(frame, event.question, viewer)
    ]


def _so_far(context: Context, question: Question, viewer: Viewer, say: Translator) -> list[str]:
    """What the event had logged when it stopped, with a name where it is about someone else."""
    frame, lines = context.frame, []
    for entry in question.so_far:
        holder = entry.character or TABLE
        if viewer.gm or (holder in frame and viewer.may_know(frame[holder], entry.audience)):
            text = entry_text(entry, say, context.registry)
            is_anothers = entry.name and entry.character != question.character
            named = Text("{name}: {text}", name=entry.name or "", text=text)
            lines.append(say(named) if is_anothers else text)
    return lines


def may_answer(frame: Frame, question: Question, viewer: Viewer) -> bool:
    if question.character is None:
        return viewer.gm
    return question.character in frame and viewer.owns(frame[question.character])


def may_withdraw(frame: Frame, event: Event, viewer: Viewer) -> bool:
    """A player may take back what they could have ordered themselves, before any die is seen."""
    if viewer.gm or not can_withdraw(event):
        return can_withdraw(event)
    own = event.holder in frame and viewer.owns(frame[event.holder])
    return own and frame.rules.is_open_to_players(event.name) and not event.faces


def _question(
    frame: Frame, event: Event, question: Question, viewer: Viewer, say: Translator
) -> Json:
    name = frame[question.character].name if question.character else say(Text("The GM"))
    why, against = say(question.why), say(question.against)
    about = say(_about(frame, event)) if viewer.owns(frame[event.holder]) else ""
    purpose = ", ".join(filter(None, [f"{why} ({against})" if against else why, about]))
    asked = {
        "id": question.id,
        "character": question.character,
        "name": name,
        "plugin": question.plugin,
        "why": why,
        "against": against,
        "about": about,
        "withdrawable": may_withdraw(frame, event, viewer),
        "holds_the_clock": not event.by_choice,
    }
    if dice := question.dice:
        faces = dice.faces
        text = Text(
            "{name} rolls {dice} ({faces}): {why}",
            name=name,
            dice=str(dice),
            faces=spell_faces(dice),
            why=purpose,
        )
        rolled = {"dice": str(dice), "count": dice.count, "step": dice.step}
        rolled["in_skip"] = is_roll_of_a_skip(frame.world, event)
        return (
            asked
            | rolled
            | {"kind": "dice", "lowest": faces[0], "highest": faces[-1], "text": say(text)}
        )
    pick = question.pick
    assert pick is not None
    choices = [{"value": word, "label": say(label)} for word, label in pick.choices.items()]
    among: Text | list[str] = [choice["label"] for choice in choices] or Text(
        "from {low} to {high}", low=pick.minimum, high=pick.maximum
    )
    return asked | {
        "kind": "choice" if choices else "number",
        "lowest": pick.minimum,
        "highest": pick.maximum,
        "choices": choices,
        "default": pick.default,
        "text": say(Text("{name} chooses ({among}): {why}", name=name, among=among, why=purpose)),
    }


def _about(frame: Frame, event: Event) -> Text:
    """What called for the question, where its own words may not tell it from another."""
    rules, data = frame.rules, event.data
    if event.kind == "command" and event.name in rules.commands:
        given = [
            field.tell(data[field.name])
            for _, field in rules.all_fields(event.name)
            if field.required and field.name in data and not field.names_characters
        ]
        return Text("{parts}", parts=given)
    if event.kind != "blow" and event.name != "on_damage":
        return Text("")
    fields = (field for _, field in rules.added_fields("damage").values() if field.choices)
    kinds = [
        choice_label(k) for f in fields if (k := data["fields"].get(f.name, f.default)) in f.choices
    ]
    blow = Text("for a blow of {amount}", amount=data["amount"])
    named = event.kind == "blow" and kinds
    return Text("{text} ({reasons})", text=blow, reasons=kinds) if named else blow
