"""A character's numbers: giving them, correcting them and showing them."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from convalesce import (
    Badge,
    Bar,
    Character,
    Fact,
    Modifier,
    Refused,
    Stat,
    Table,
    Text,
    arg,
    component,
    extends,
    hookimpl,
)
from convalesce_vampire5.tracks import KINDS, Track

Nature: TypeAlias = Literal["vampire", "mortal"]
TrackName: TypeAlias = Literal["health", "willpower"]

MOST_HUNGER = 5
TRACKS: dict[TrackName, Text] = {"health": Text("Health"), "willpower": Text("Willpower")}
_POOLS = {"health": {"physical"}, "willpower": {"social", "mental"}}


@component("vampire5")
class Profile:
    nature: Nature
    health: Track
    willpower: Track

    def track(self, name: TrackName) -> Track:
        return self.health if name == "health" else self.willpower


def _of_a_vampire(most: int) -> Callable[[Character], int]:
    """A mortal's maximum is 0, so they do not have that number."""
    return lambda who: most if who.has(Profile) and who[Profile].nature == "vampire" else 0


HUNGER = Stat("hunger", default=1, maximum=_of_a_vampire(MOST_HUNGER), burden=True)
POTENCY = Stat("potency", "Blood Potency", default=1, maximum=_of_a_vampire(10))
HUMANITY = Stat("humanity", default=7, maximum=_of_a_vampire(10))


@extends("add")
class AddProfile:
    stamina: int | None = arg("Stamina", default=None, minimum=1, maximum=10)
    composure: int = arg("Composure", default=2, minimum=1, maximum=10)
    resolve: int = arg("Resolve", default=2, minimum=1, maximum=10)
    nature: Nature = arg("Nature", default="vampire")

    def apply(self, table: Table, character: Character) -> None:
        if self.stamina is not None:
            character.put(
                Profile(
                    nature=self.nature,
                    health=Track(self.stamina + 3),
                    willpower=Track(self.composure + self.resolve),
                )
            )
        elif vars(self) != vars(AddProfile()):
            raise Refused(Text("These rules need a Stamina."), field="stamina")


@extends("set")
class SetProfile:
    max_health: int | None = arg("Health boxes", default=None, minimum=1, maximum=30)
    health_superficial: int | None = arg("Superficial Health damage", default=None)
    health_aggravated: int | None = arg("Aggravated Health damage", default=None)
    max_willpower: int | None = arg("Willpower boxes", default=None, minimum=1, maximum=30)
    willpower_superficial: int | None = arg("Superficial Willpower damage", default=None)
    willpower_aggravated: int | None = arg("Aggravated Willpower damage", default=None)

    def apply(self, table: Table, character: Character) -> None:
        given = {name: value for name, value in vars(self).items() if value is not None}
        for name in TRACKS if given else ():
            track = character[Profile].track(name)
            marks = {kind: given.pop(f"{name}_{kind}", getattr(track, kind)) for kind in KINDS}
            given[name] = Track(given.pop(f"max_{name}", track.boxes), *marks.values())
        if given:
            character.update(Profile, **given)


@hookimpl
def modify_roll(character: Character, tags: frozenset[str]) -> Iterator[Modifier]:
    if profile := character.get(Profile):
        for name in TRACKS:
            if not profile.track(name).free and tags & _POOLS[name]:
                yield Modifier(Text("Impaired"), bonus=-2)


@hookimpl
def describe(character: Character) -> Iterator[Fact | Bar | Badge]:
    profile = character.get(Profile)
    if profile is None:
        return
    for name, label in TRACKS.items():
        track, vital = profile.track(name), name == "health"
        boxes = track.drawn(label)
        yield Bar(name, label, track.free, track.boxes, vital=vital, boxes=boxes, public=vital)
        yield Fact(f"max_{name}", track.boxes, public=vital)
        yield from (Fact(f"{name}_{kind}", getattr(track, kind), public=vital) for kind in KINDS)
        if not track.free:
            yield Badge(f"{name}_impaired", Text("Impaired: {track}", track=label), public=vital)
    yield Fact("impaired", not profile.health.free, public=True)
    yield Fact("nature", profile.nature)
