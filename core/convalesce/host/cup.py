"""Where faces come from: those given with the command, the players, or the campaign's own dice."""

from __future__ import annotations

import hashlib
from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from convalesce.api.dice import Dice, Rolled
from convalesce.api.errors import Refused
from convalesce.api.text import Text
from convalesce.host import codec
from convalesce.host.guard import acting
from convalesce.host.state import Question

if TYPE_CHECKING:
    from convalesce.host.draft import Draft


class Asking(BaseException):
    """A die must come from the table. Not an `Exception`, so that no rule catches it."""

    def __init__(self, question: Question) -> None:
        self.question = question


class WrongFace(Refused):
    """A face was given that does not fit."""


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


class Cup:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._given: deque[int] = deque()
        self._only_for: str | None = None
        self._stored: list[tuple[str, int]] = []
        self.rolled_for: set[str] = set()
        """Players who asked to have their dice rolled for them."""
        self.kept: list[tuple[str, int]] = []
        """The faces of this event that the campaign's dice would not give again."""

    def give(self, faces: Iterable[int], only_for: str | None = None) -> None:
        self._given, self._only_for = deque(faces), only_for

    def set_aside(self) -> list[int]:
        """Take back the faces that are left."""
        left, self._given = list(self._given), deque()
        return left

    def empty(self) -> None:
        """Refuse the command if a face that it gave was never used."""
        self.rolled_for.clear()
        if left := self.set_aside():
            reason = Text(
                "No roll needed the face {faces}, so nothing was done.",
                "No roll needed the faces {faces}, so nothing was done.",
                faces=left,
                count=len(left),
            )
            raise WrongFace(reason, field="dice")

    def start_event(self, stored: Iterable[tuple[str, int]]) -> None:
        self._stored, self.kept = list(stored), []

    def roll(self, character_id: str, dice: Dice, why: Text, against: Text) -> Rolled:
        record = self._draft.records[character_id]
        faces: list[int] = []
        key = ""
        if self._given or self._stored or record.rolls == "table":
            purpose = [character_id, acting.get(), repr(dice.faces), codec.write(why)]
            key = f"{_digest(codec.dumps(purpose)):x}"
            faces = self._from_table(character_id, key, dice)
        if missing := dice.count - len(faces):
            if record.rolls == "table" and character_id not in self.rolled_for:
                asked = Dice(missing, dice.sides, lowest=dice.lowest, step=dice.step)
                question_id = f"{_digest(f'{key} {self._draft.now} {len(self.kept)}'):x}"
                raise Asking(Question(question_id, character_id, acting.get(), asked, why, against))
            drawn = self._draw(character_id, dice.faces, missing)
            if record.rolls == "table":
                self.kept += [(key, face) for face in drawn]
            faces += drawn
        return Rolled(dice, tuple(faces))

    def _from_table(self, character_id: str, key: str, dice: Dice) -> list[int]:
        faces = [face for stored_key, face in self._stored if stored_key == key][: dice.count]
        for face in faces:
            self._stored.remove((key, face))
        while self._given and self._only_for in (None, character_id) and len(faces) < dice.count:
            faces.append(_checked(self._given.popleft(), dice))
        self.kept += [(key, face) for face in faces]
        return faces

    def _draw(self, character_id: str, faces: range, count: int) -> list[int]:
        """Each character has a stream of their own, so nobody's luck depends on another's."""
        start = self._draft.records[character_id].dice_drawn
        self._draft.change(character_id, dice_drawn=start + count)
        stream = f"{self._draft.world.seed} {character_id} "
        return [faces[_digest(f"{stream}{n}") % len(faces)] for n in range(start, start + count)]


def _checked(face: int, dice: Dice) -> int:
    if face not in dice.faces:
        reason = Text(
            "This die has no face {face}: it reads {faces}.", face=face, faces=spell_faces(dice)
        )
        raise WrongFace(reason, field="dice")
    return face


def spell_faces(dice: Dice) -> str:
    faces = dice.faces
    if dice.step == 1 or len(faces) == 1:
        return f"{faces[0]}-{faces[-1]}"
    return f"{faces[0]}, {faces[1]}... {faces[-1]}"
