"""A row of boxes that takes two kinds of damage."""

from typing import Literal, Self, TypeAlias

from attrs import evolve, frozen

from convalesce import Box, Refused, Text

Kind: TypeAlias = Literal["superficial", "aggravated"]

KINDS: dict[Kind, Text] = {"superficial": Text("superficial"), "aggravated": Text("aggravated")}


@frozen
class Track:
    boxes: int
    superficial: int = 0
    aggravated: int = 0

    def __attrs_post_init__(self) -> None:
        if self.free < 0:
            raise Refused(Text("Those marks do not fit in {boxes} boxes.", boxes=self.boxes))

    @property
    def free(self) -> int:
        return self.boxes - self.superficial - self.aggravated

    @property
    def ruined(self) -> bool:
        return self.aggravated == self.boxes

    def marked(self, kind: Kind, points: int) -> Self:
        """Each point that finds no free box turns a superficial one aggravated."""
        fitting = min(points, self.free)
        superficial = self.superficial + fitting * (kind == "superficial")
        aggravated = self.aggravated + fitting * (kind == "aggravated")
        worsened = min(points - fitting, superficial)
        return evolve(self, superficial=superficial - worsened, aggravated=aggravated + worsened)

    def cleared(self, kind: Kind, points: int) -> Self:
        return evolve(self, **{kind: max(0, getattr(self, kind) - points)})

    def drawn(self, label: Text) -> list[Box]:
        return [
            *[Box(label, "X", KINDS["aggravated"])] * self.aggravated,
            *[Box(label, "/", KINDS["superficial"])] * self.superficial,
            *[Box(label)] * self.free,
        ]
