"""One run of an event: the answers that it has, and how it stops when it lacks one."""

from __future__ import annotations

from collections import deque

from attrs import Factory, define

from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.state.values import Answer, Event, Question


class MustWait(BaseException):
    """The event needs an answer or, with no question, an earlier blow to land first.

    It is no `Exception`, so that no rule catches it.
    """

    def __init__(self, question: Question | None = None) -> None:
        self.question = question


class WrongAnswer(Refused):
    """A face or a pick was given that does not fit."""


@define
class Supply:
    """What came with a command: faces rolled at the table, and for `answer` what it answers."""

    faces: deque[int] = Factory(deque)
    only_for: str | None = None
    """The one character whose dice these are, if they are not anyone's."""
    question: str | None = None
    pick: int | str | None = None
    auto: bool = False
    held_up: Text | None = None
    """Why faces that are left did not reach a roll, if a rule did go on to something."""

    def serves(self, holder: str) -> bool:
        return self.only_for in (None, holder)

    def require_used(self) -> None:
        if self.faces:
            reason = Text(
                "No roll needed the face {faces}, so nothing was done.",
                "No roll needed the faces {faces}, so nothing was done.",
                faces=list(self.faces),
                count=len(self.faces),
            )
            if self.held_up:
                reason = Text("{text} {reason}", text=reason, reason=self.held_up)
            raise WrongAnswer(reason, field="dice")


class Attempt:
    """Answers are inputs, not state: they outlive a rollback, for the event's next run.

    With no event, as when a view is drawn, nobody can be asked anything.
    """

    def __init__(
        self, event: Event | None = None, supply: Supply | None = None, *, by_place: bool = False
    ) -> None:
        self.event = event
        self.supply = supply or Supply()
        self.answers: list[Answer] = []
        """Those that this run has used, and that the campaign's dice would not give again."""
        self.targets: list[str] = []
        self.unused = list(event.faces if event else ())
        self.by_place = by_place
        self._requests: dict[str, int] = {}

    def next_place(self, request: str) -> str:
        """Where a request stands in the event: the first of its kind, the second..."""
        self._requests[request] = self._requests.get(request, 0) + 1
        return f"{request} {self._requests[request]}"

    def recall(self, place: str, purpose: str, count: int) -> list[int | str]:
        """Up to so many answers that earlier runs got for this request.

        Places hold only while nothing that rules read has changed. After a correction, an answer
        goes to a request with the same purpose or to none, so it never lands on another roll.
        """
        found = [answer for answer in self.unused if answer.purpose == purpose] or [
            answer for answer in self.unused if self.by_place and answer.place == place
        ]
        for answer in found[:count]:
            self.unused.remove(answer)
        return [answer.value for answer in found[:count]]
