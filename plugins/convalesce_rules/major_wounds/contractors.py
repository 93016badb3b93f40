"""Someone with Wounds and no Health, such as a contractor, takes one Wound a blow."""

from collections.abc import Iterator

from convalesce import Bar, Character, Effect, Fact, Text, component, hookimpl
from convalesce_rules.common import require_within


@component("convalesce.contractor")
class Contractor:
    maximum: int
    wounds: int = 0

    def __attrs_post_init__(self) -> None:
        require_within("major_wounds", self.wounds, 0, self.maximum, label="Major wounds")


@hookimpl
def apply_blow(character: Character) -> None:
    if contractor := character.get(Contractor):
        wounds = min(contractor.wounds + 1, contractor.maximum)
        character.update(Contractor, wounds=wounds)
        told = Text(
            "Takes a Wound: {count} of {maximum}.", count=wounds, maximum=contractor.maximum
        )
        character.log(told, tag="damage")
        if wounds == contractor.maximum:
            character.kill(Text("Dies of their wounds."))


@hookimpl
def apply_healing(character: Character, healing: Effect) -> None:
    contractor = character.get(Contractor)
    if contractor and (closed := min(healing.amount, contractor.wounds)):
        character.update(Contractor, wounds=contractor.wounds - closed)
        told = Text("{count} Wound heals.", "{count} Wounds heal.", count=closed)
        character.log(told, tag="healing")


@hookimpl
def describe(character: Character) -> Iterator[Fact | Bar]:
    if contractor := character.get(Contractor):
        wounds, maximum = contractor.wounds, contractor.maximum
        label = Text("Major wounds")
        yield Bar("major_wounds", label, wounds, maximum, vital=True, burden=True, public=True)
        yield Fact("major_wounds", wounds, public=True)
        yield Fact("max_wounds", maximum)
