"""Answering a question, or withdrawing it."""

from collections import Counter

from attrs import evolve

from convalesce.api import limits
from convalesce.api.declarations import command
from convalesce.api.errors import Invalid, Refused
from convalesce.api.fields import arg
from convalesce.api.letters import fold
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.engine.draws import digest
from convalesce.engine.events import lacks_its_plugin
from convalesce.engine.handles import LiveTable
from convalesce.engine.withdrawals import tell_lost_dice, tell_withdrawn
from convalesce.state import codec
from convalesce.state.values import Event, Pick, World


@command(
    "answer", example="answer Ana --dice 12", players=True, on_dead=True, title="Answer a roll"
)
class Answer:
    """Give the faces that a player rolled or what they chose, or let the campaign decide."""

    character: Character | None = arg("Character", default=None, positional=True)
    auto: bool = arg("Roll for them", default=False)
    rest_of_skip: bool = arg("Roll for them until the skip ends", default=False)
    question: str | None = arg("This question, rather than their oldest", default=None)
    choice: str | None = arg("What was chosen", default=None)
    number: int | None = arg("The number chosen", default=None, minimum=-limits.NUMBER)
    withdraw: bool = arg("Withdraw a roll that nothing depends on", default=False)

    def event(self, world: World) -> Event:
        """The one that waits for this answer. With no character, the question is the GM's."""
        asked_of = self.character.id if self.character else None
        for event in world.waiting:
            question = event.question
            theirs = question and (
                question.character == asked_of or (self.question and not asked_of)
            )
            if question and theirs and self.question in (None, question.id):
                return event
        if self.character:
            raise Refused(Text("No such question is open for {name}.", name=self.character.name))
        raise Refused(Text("Nothing is asked of the GM. Say who answers."), field="character")

    def run(self, table: LiveTable) -> None:
        event, supply = self.event(table.context.world), table.context.attempt.supply
        question = event.question
        assert question is not None
        picked = self.choice is not None or self.number is not None
        if self.withdraw:
            if picked or self.auto or self.rest_of_skip or supply.faces:
                raise Invalid(Text("Give an answer, or withdraw the roll."), field="withdraw")
            _withdraw(table, event)
            return
        if lacks_its_plugin(frame := table.context.frame, event):
            reason = Text(
                "This question waits for the plugin {plugin}, which is on but missing or broken.",
                plugin=frame.rules.missing,
            )
            raise Refused(reason)
        if self.rest_of_skip:
            _roll_until_the_skip_ends(table, event)
        auto = self.auto or self.rest_of_skip
        if question.pick and (picked or not auto):
            supply.pick = self._picked(question.pick)
        elif picked or not (supply.faces or auto):
            words = Text("Give the faces that were rolled, or have the dice rolled.")
            typed = Text("Give the faces with “dice”, or use “auto”.")
            raise Invalid(Text.term(words, typed), field="dice")
        supply.question, supply.auto = question.id, auto
        supply.only_for = question.character or supply.only_for
        supply.others = frame.characters.keys() - {question.character}

    def _picked(self, pick: Pick) -> int | str:
        if pick.choices:
            for word, label in pick.choices.items():
                if self.number is None and fold(self.choice or "") in (fold(word), fold(label.id)):
                    return word
            words = Text("Choose one of: {choices}.", choices=list(pick.choices.values()))
            typed = Text("Give “choice”, one of: {choices}.", choices=list(pick.choices))
            raise Invalid(Text.term(words, typed), field="choice")
        if self.choice is not None or self.number is None or not pick.accepts(self.number):
            low, high = pick.minimum, pick.maximum
            words = Text("Give a number from {low} to {high}.", low=low, high=high)
            typed = Text("Give “number”, from {low} to {high}.", low=low, high=high)
            raise Invalid(Text.term(words, typed), field="number")
        return self.number


def is_roll_of_a_skip(world: World, event: Event) -> bool:
    """Whether more rolls like this one may follow before the GM has the clock again."""
    is_skipping = world.skip is not None and world.skip.kind != "turn"
    return is_skipping and not event.by_choice and bool(event.question and event.question.dice)


def _roll_until_the_skip_ends(table: LiveTable, event: Event) -> None:
    world = table.context.world
    if not (world.skip and event.question and is_roll_of_a_skip(world, event)):
        raise Refused(Text("This is no roll of a skip."), field="rest_of_skip")
    roller = table.handle(event.question.character or "")
    table.context.change_world(
        skip=evolve(world.skip, rolls_for=(*world.skip.rolls_for, roller.id))
    )
    roller.log(Text("The campaign rolls for them until the skip ends."), audience="owner")


def question_marks(world: World) -> dict[str, str]:
    """For the id of each open question, what tells it from the others whatever came before."""
    marks, alike = {}, Counter[int]()
    for event in world.waiting:
        if asked := event.question:
            cause = [event.kind, event.name, event.character, event.data]
            mark = digest(codec.dumps([*cause, asked.character, asked.plugin, asked.why.id]))
            alike[mark] += 1
            marks[asked.id] = f"{mark:x} {alike[mark]}"
    return marks


def question_marked(world: World, mark: str) -> str:
    """The id of the open question that has this mark."""
    for id_, other in question_marks(world).items():
        if other == mark:
            return id_
    raise Refused(Text("That question is no longer asked."))


def can_withdraw(event: Event) -> bool:
    """A command that waits has done nothing yet. Any other event is owed to the rules."""
    return event.kind == "command"


def _withdraw(table: LiveTable, event: Event) -> None:
    if not can_withdraw(event):
        raise Refused(Text("The rules depend on this roll. Answer it, or undo what called for it."))
    context = table.context
    context.change_world(
        waiting=tuple(other for other in context.world.waiting if other is not event)
    )
    tell_withdrawn(context, event)
    tell_lost_dice(context, event, event.faces)
