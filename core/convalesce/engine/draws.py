"""The campaign's own dice."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable
from typing import NamedTuple

from convalesce.api.dice import Dice, Rolled


class Draw(NamedTuple):
    """Dice taken from a holder's stream, `start` dice into it.

    Each holder has a stream of their own, so nobody's luck depends on another's.
    `outcome` is all that the rule makes of the dice, if it has said so.
    """

    roller: str
    start: int
    dice: Dice
    outcome: Callable[[Rolled], Hashable] | None = None

    @property
    def end(self) -> int:
        return self.start + self.dice.count

    def rolled(self, seed: int, later: int = 0) -> Rolled:
        """What these dice give, or would give if drawn so many dice `later`."""
        faces, stream = self.dice.faces, f"{seed} {self.roller} "
        places = range(self.start + later, self.start + later + self.dice.count)
        return Rolled(self.dice, tuple(faces[digest(f"{stream}{n}") % len(faces)] for n in places))


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
