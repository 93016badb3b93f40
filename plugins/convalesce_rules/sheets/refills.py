"""Telling a blow from healing in Mothership, whose Health bar refills when it runs out."""

from attrs import frozen

from convalesce import Text
from convalesce.sheets import Ask, Change


@frozen
class Refills:
    """`mosh` refills the bar once, but not at the last wound, and its Wound table does the count.

    So a blow may raise Health, leave it as it was, or take it below 0.
    """

    change: Change

    @property
    def old(self) -> int:
        return int(self.change.facts["health"])

    @property
    def new(self) -> int:
        return self.change.actor.require("system.health.value")

    @property
    def bar(self) -> int:
        return self.change.actor.require("system.health.max")

    @property
    def taken(self) -> int:
        """The wounds that the sheet has just counted."""
        wounds = self.change.edits.get("major_wounds")
        return int(wounds.new - wounds.old) if wounds else 0

    @property
    def wounds_left(self) -> int:
        """Before this change."""
        actor = self.change.actor
        counted = (actor.number("system.hits.value") or 0) - self.taken
        return (actor.number("system.hits.max") or 0) - counted

    @property
    def ran_out(self) -> bool:
        if self.change.answer == "blow":
            return True
        if "health" in self.change.edits:
            return bool(self.change.signals) or self.taken > 0
        return bool(self.change.signals) and self.taken > 0 and self.old == self.new

    @property
    def blow(self) -> int:
        """The least damage that leaves the sheet so, if the bar ran out."""
        refilled = self.wounds_left > 1 and (self.new != 0 or bool(self.change.signals))
        return max(0, self.old + refilled * self.bar - self.new)

    def outcome(self) -> tuple[int, int]:
        """The Health once all of the blow has landed, and the wounds that are still to count."""
        health, wounds = self.new, 1
        while health <= 0 and self.change.signals and wounds < self.wounds_left:
            wounds += 1
            health = health + self.bar if wounds < self.wounds_left else 0
        return max(0, health), wounds - self.taken

    def question(self) -> Ask | None:
        """If the edit has two readings. The first choice leaves the sheet as it is."""
        if self.change.answer is not None or self.ran_out:
            return None
        return self._blow_or_not() or self._same_wound_or_not()

    def _blow_or_not(self) -> Ask | None:
        if self.wounds_left <= 1:
            return None
        name = self.change.actor.name
        blow = Text("A blow of {amount}, and the bar refilled", amount=self.blow)
        if "health" in self.change.edits and self.new > self.old:
            question = Text(
                "The Health of {name} went from {old} to {new}. What happened?",
                name=name,
                old=self.old,
                new=self.new,
            )
            return Ask(question, {"healing": Text("Healing"), "blow": blow})
        if self.change.signals and self.new == self.old:
            question = Text(
                "The chat says that the Health of {name} ran out, and it is as before. "
                "What happened?",
                name=name,
            )
            return Ask(question, {"nothing": Text("Nothing"), "blow": blow})
        return None

    def _same_wound_or_not(self) -> Ask | None:
        """A Wound table counts a wound, even if it is rolled for the one that we last wrote."""
        wounds = self.change.edits.get("major_wounds")
        if not wounds or self.taken != 1 or wounds.replaced is None or wounds.replaced > wounds.old:
            return None
        question = Text(
            "The sheet counts one more wound for {name}, as a Wound table does. Which is it?",
            name=self.change.actor.name,
        )
        counted = Text("The one that Convalesce had counted: take it back")
        return Ask(question, {"another": Text("A new wound"), "counted": counted})


class ForkRefills(Refills):
    """The fork counts each wound as it refills the bar, the last one too. A rise alone heals."""

    @property
    def blow(self) -> int:
        return max(0, self.old + self.taken * self.bar - self.new)

    def outcome(self) -> tuple[int, int]:
        return self.new, 0

    def _blow_or_not(self) -> Ask | None:
        return None
