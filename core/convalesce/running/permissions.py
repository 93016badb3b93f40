"""What a player may order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from convalesce.api import limits
from convalesce.api.errors import Forbidden, Refused
from convalesce.api.fields import Field, Json, fields_of
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.commands.answers import Answer
from convalesce.engine.calls import Call, find_command, find_id, id_by_word, id_meant, read_call
from convalesce.engine.frame import Frame
from convalesce.engine.handles import LiveTable
from convalesce.state.records import Roster
from convalesce.state.values import World
from convalesce.views.questions import may_withdraw
from convalesce.views.viewer import Viewer


def gm_only(name: str, field: str | None = None) -> Forbidden:
    typed = Text("Only the GM may use “{name}”.", name=name)
    return Forbidden(Text.term(Text("Only the GM may do that."), typed), field=field)


def find_character(
    characters: Roster, viewer: Viewer, reference: Json, *, target: bool = False
) -> str:
    """The id of one of the viewer's own characters, or for a `target` of any that they can see."""
    if viewer.gm:
        return find_id(characters, reference)
    allows = viewer.sees if target else viewer.owns
    if (record := characters.get(id_meant(characters, reference))) and allows(record):
        return record.id
    # A whole name wins over a word of another, unless that would show that an NPC has it.
    may_be_word = isinstance(reference, str) and not viewer.sees(record)
    if may_be_word and (meant := id_by_word(filter(allows, characters.values()), reference)):
        return meant
    # One answer for all cases, in the words that were given, so that it betrays no NPC.
    name = id_meant(Roster(), reference)
    if target:
        raise Forbidden(Text("{name} is not in the party.", name=name))
    raise Forbidden(Text("{name} is not one of your characters.", name=name))


def read_players_call(
    table: LiveTable, viewer: Viewer, name: str, args: Mapping[str, Json], *, with_faces: bool
) -> Call:
    if viewer.spectator:
        raise Forbidden(Text("This link is for watching. It can do nothing."))
    context = table.context
    frame = context.frame
    _, cls = find_command(context.registry, frame.rules, name)
    if not frame.rules.is_open_to_players(name):
        raise gm_only(name)
    for key, field in fields_of(cls).items():
        if field.gm_only and args.get(key, field.default) != field.default:
            raise gm_only(key, key)

    def find(reference: Json, field: Field) -> Character:
        return table.handle(
            find_character(frame.characters, viewer, reference, target=field.target)
        )

    call = read_call(table, name, args, find, discreet=True)
    roller = frame[call.characters[0].id] if call.characters else None
    if isinstance(call.command, Answer):
        _check_answer(table, viewer, call.command)
    if with_faces and not (roller and viewer.owns(roller) and roller.rolls == "table"):
        reason = Text("Only the GM may give faces for a character whose dice are rolled here.")
        raise Forbidden(reason, field="dice")
    return call


def may_read_result(call: Call, frame: Frame) -> bool:
    """An answer returns the result of the command that asked, which may be for the GM alone."""
    if not isinstance(call.command, Answer):
        return True
    asker = call.command.event(frame.world)
    return asker.kind != "command" or frame.rules.is_open_to_players(asker.name)


def require_few_own_rolls(before: World, after: World) -> None:
    """Refuse a player's command that leaves one roll too many open."""
    earlier, open_now = (
        Counter(event.holder for event in world.waiting if event.by_choice)
        for world in (before, after)
    )
    most = limits.OWN_ROLLS_PER_CHARACTER
    if any(count > max(most, earlier[holder]) for holder, count in open_now.items()):
        reason = Text(
            "A player may leave {limit} rolls open at most. Answer or withdraw one.", limit=most
        )
        raise Refused(reason)


def _check_answer(table: LiveTable, viewer: Viewer, answer: Answer) -> None:
    frame = table.context.frame
    if answer.character is None:
        raise Forbidden(Text("Name one of your characters."), field="character")
    if answer.withdraw and not may_withdraw(frame, answer.event(frame.world), viewer):
        raise Forbidden(Text("This roll is not yours to withdraw."), field="withdraw")
