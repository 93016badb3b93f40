"""The options of this rule, and what it keeps for each character."""

from convalesce import (
    Audience,
    Dice,
    Moment,
    arg,
    component,
    options,
)
from convalesce_rules.common import require_within
from convalesce_rules.health import Health


@options
class Options:
    stress_on_failure: int = arg("Stress gained when a condition's weekly roll fails.", default=5)
    stress_relief: Dice = arg("Stress lost on a critical success.", default=Dice(1, 10))
    min_stress: int = arg("Stress starts here, and never falls lower.", default=0)
    max_stress: int | None = arg("Stress never rises higher, if this is set.", default=None)
    weekly_roll: bool = arg("Whether each condition gets a roll at a week's end.", default=True)

    def __attrs_post_init__(self) -> None:
        require_within("min_stress", self.min_stress, 0, self.max_stress, label="Minimum Stress")


@component("conditions", needs=Health)
class Conditions:
    """`min_stress` is the character's own least Stress, in place of the campaign's."""

    names: tuple[str, ...] = ()
    stress: int = 0
    min_stress: int | None = None
    began: tuple[tuple[str, Moment], ...] = ()
    audiences: tuple[tuple[str, Audience], ...] = ()

    def seen_by(self, name: str) -> Audience:
        """Formats 1 and 2 kept no audience, and showed every condition to all."""
        return dict(self.audiences).get(name, "all")
