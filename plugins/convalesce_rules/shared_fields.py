"""Fields that two rules read. Each is declared once here, and both inherit it."""

from typing import Literal

from attrs import frozen

from convalesce import Text, arg

MOST_ARMOUR = 500
ARMOUR_SPELLINGS = ("armor", "armure")
MOST_SANITY = 99


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class ArmourOfABlow:
    """`armour` takes it off the blow, and `soak` rolls it as dice."""

    armour: int | None = arg(
        Text("Armour against this blow"),
        default=None,
        maximum=MOST_ARMOUR,
        rolled=True,
        aliases=ARMOUR_SPELLINGS,
    )


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class SanityScore:
    """`sanity` keeps it as points, and `panic` as a save."""

    sanity: int | None = arg(
        Text("Sanity"), default=None, maximum=MOST_SANITY, aliases=["san"], out_of=True
    )


@frozen(kw_only=True, slots=False, eq=False, repr=False)
class RestOrder:
    """`health` keeps it among its care orders, and `resting` for everyone else."""

    rest: Literal["partial", "full", "none"] = arg(
        Text("Rest"), default="partial", synonyms=dict.fromkeys(("complet", "total", "bed"), "full")
    )
