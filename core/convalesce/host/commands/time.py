"""Commands that start the clock, and answers that let it go on."""

from collections.abc import Mapping
from typing import Literal

import attrs

from convalesce.api.declarations import command
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import Json, arg
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.api.time import TURN, Duration
from convalesce.host.draft import Draft
from convalesce.host.state import Skip

_THROUGH = Text("Do not halt for anything")


def _start(draft: Draft, skip: Skip) -> None:
    if draft.rules.missing:
        raise Refused(
            Text(
                "The clock cannot move without the plugin {plugin}, which is on but missing or "
                "broken. Install it, or: convalesce plugins disable {plugin}",
                plugin=draft.rules.missing[0],
            )
        )
    if draft.waiting:
        asked = {event.question.character for event in draft.waiting if event.question}
        names = sorted(draft.records[character_id].name for character_id in asked)
        raise Refused(Text("The clock waits for a roll from {names}. Use “answer”.", names=names))
    if not skip.through:
        players = (character for character in draft.active_characters() if not character.npc)
        if reasons := [reason for player in players if (reason := player.objection("skip"))]:
            raise Refused(Text("Time cannot be skipped: {reasons}.", reasons=reasons))
    draft.change_world(skip=skip, paused=draft.world.paused if skip.kind == "turn" else None)


@command("advance", example="advance 3d")
class Advance:
    """Let time pass, with no rests."""

    duration: Duration = arg("Duration", minimum=1)
    through: bool = arg(_THROUGH, default=False)

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        _start(draft, Skip("advance", draft.now, draft.now + self.duration, self.through))


@command("downtime", example="downtime 3w --medical")
class Downtime:
    """Let time pass, with a rest every night. Orders given here hold for this span only."""

    duration: Duration = arg("Duration", minimum=1)
    through: bool = arg(_THROUGH, default=False)

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        until = draft.now + self.duration
        _start(draft, Skip("downtime", draft.now, until, self.through, orders=added))


@command("rest", example="rest Ana Bo --for 8h")
class Rest:
    """Let characters rest together. The clock moves once."""

    characters: tuple[Character, ...] = arg("Characters")
    for_: Duration = arg("Duration", minimum=1, flag=True)
    through: bool = arg(_THROUGH, default=False)

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        for character in self.characters:
            if draft.records[character.id].shelved:
                raise Refused(Text("{name} is shelved.", name=character.name))
        resting = tuple(character.id for character in self.characters)
        _start(draft, Skip("rest", draft.now, draft.now + self.for_, self.through, resting))


@command("resume", example="resume")
class Resume:
    """Finish a skip that halted."""

    through: bool = arg(_THROUGH, default=False)

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        skip = draft.world.paused or draft.world.skip
        if skip is None:
            raise Refused(Text("No skip has halted."))
        _start(draft, attrs.evolve(skip, through=self.through, halts=()))


@command("turn", example="turn")
class Turn:
    """End a turn of three seconds, in combat or not."""

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        _start(draft, Skip("turn", draft.now, draft.now + TURN, through=True))


@command("combat", example="combat start")
class Combat:
    """Start or end a combat."""

    action: Literal["start", "end"] = arg("Action")

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        starts = self.action == "start"
        if starts != draft.world.combat:
            draft.change_world(combat=starts)
            draft.table.log(Text("Combat starts.") if starts else Text("Combat ends."))


@command("answer", example="answer Ana --dice 12,3", players=True)
class Answer:
    """Give the faces that a player rolled, or have the dice rolled for them."""

    character: Character = arg("Character")
    auto: bool = arg("Roll for them", default=False)
    question: str | None = arg("Only if this question is still open", default=None)

    def run(self, draft: Draft, added: Mapping[str, Json]) -> None:
        asked = [
            event
            for event in draft.waiting
            if event.question
            and event.question.character == self.character.id
            and self.question in (None, event.question.id)
        ]
        if not asked:
            raise Refused(Text("No such roll is asked of {name}.", name=self.character.name))
        faces = draft.cup.set_aside()
        if not faces and not self.auto:
            raise Invalid(Text("Give the faces with “dice”, or use “auto”."), field="dice")
        draft.cup.give(faces, only_for=self.character.id)
        if self.auto:
            draft.cup.rolled_for.add(self.character.id)
        first = next(event for event in draft.waiting if event.character == asked[0].character)
        if first is not asked[0]:  # The faces go to the first event that wants them.
            draft.waiting.remove(asked[0])
            draft.waiting.insert(0, asked[0])
