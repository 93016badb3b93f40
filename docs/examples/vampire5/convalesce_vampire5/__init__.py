"""Health, Willpower, Hunger and torpor in Vampire 5th edition. Unofficial, and mechanics only."""

from collections.abc import Iterator

from convalesce import Plugin, Preset, Risk, Text, hookimpl
from convalesce_vampire5 import harm, hunger, profile, torpor
from convalesce_vampire5.sheet import Wod5e


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Vampire 5th edition"),
        modules=[profile, harm, hunger, torpor],
        presets=[Preset("vampire5", Text("Two tracks, Hunger and torpor."), ["vampire5"])],
        forecast=[Risk("torpor", Text("Torpor"))],
        independent=True,
        only_when_due=True,
    )


@hookimpl
def sheet_adapters() -> Iterator[Wod5e]:
    yield Wod5e()
