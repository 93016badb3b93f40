"""The campaign's own dice."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

from convalesce.api.dice import Dice, Rolled

SECRET = "gm"
"""The stream of the rolls that only the GM may know of, so that they shift no other die."""

_TRIES = 100

SeenElsewhere: TypeAlias = Callable[[str, int, int, str], bool]
"""Whether a stream's dice, from a start to an end, were rolled on another occasion and undone."""


class Draw(NamedTuple):
    """Dice taken from a stream, `start` dice into it.

    Each holder has a stream of their own, so nobody's luck depends on another's. A `salt` gives
    other faces, for dice that were seen in some other roll before an undo.
    `outcome` is all that the rule makes of the dice, if it has said so.
    """

    stream: str
    start: int
    dice: Dice
    outcome: Callable[[Rolled], Hashable] | None = None
    salt: str = ""

    @property
    def end(self) -> int:
        return self.start + self.dice.count

    def rolled(self, seed: int, later: int = 0) -> Rolled:
        """What these dice give, or would give if drawn so many dice `later`."""
        faces, stream = self.dice.faces, f"{seed} {self.stream}{self.salt} "
        places = range(self.start + later, self.start + later + self.dice.count)
        return Rolled(self.dice, tuple(faces[digest(f"{stream}{n}") % len(faces)] for n in places))

    def with_other_faces(self, seed: int) -> Draw:
        """A draw that has the same `outcome` by other faces, if one is soon found."""
        if self.outcome is None:
            return self
        own = self.rolled(seed)
        for number in range(_TRIES):
            rolled = (other := self._replace(salt=f" other {number}")).rolled(seed)
            if rolled != own and self.outcome(rolled) == self.outcome(own):
                return other
        return self


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
