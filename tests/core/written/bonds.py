"""A player may spend their bond, a point for a point, to lessen a loss of Sanity."""

from convalesce import Plugin, Stat, hookimpl

BOND = Stat("bond", maximum=20)


@hookimpl
def declare():
    return Plugin(requires=["sanity"])


@hookimpl
def modify_sanity_loss(character, amount):
    if most := min(amount, BOND[character]):
        return BOND.add(character, -character.choose_number("Bond", maximum=most, default=0))
    return None
