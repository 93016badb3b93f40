"""World of Darkness 20th. In its newer layout, the type `PC`, pools are items."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from convalesce import Text, fold
from convalesce.sheets import Ask, Change, Document, Facts, Play, Reading, Unreadable, Update, Write
from convalesce_rules.sheets.common import DEAD, assumed, extra, known, protection, write_fields
from convalesce_rules.sheets.overflow import full_track
from convalesce_rules.sheets.track import KINDS, TrackSheet, track_reading

_DAMAGE = "system.health.damage"
_PATHS = {kind: f"{_DAMAGE}.{kind}" for kind in KINDS} | {
    "ignores_pain": "system.conditions.isignoringpain",
    "frenzy": "system.conditions.isfrenzy",
}
_POOLS = {"blood": "bloodpool", "willpower": "willpower"}
_LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_USUAL_PENALTIES = (0, -1, -1, -2, -2, -5)
# The discipline has no id, only the name that someone typed.
_FORTITUDE = {"fortitude", "endurance", "force d'ame", "fortaleza", "seelenstarke", "robustezza"}


class _Advantage(NamedTuple):
    """Where a pool or a rating is kept: under a path of the actor, or of an item."""

    holder: Document
    root: str
    item: str | None = None

    def number(self, key: str) -> int | None:
        return self.holder.number(f"{self.root}.{key}")


class WorldOfDarkness(TrackSheet):
    systems = ("worldofdarkness",)
    sample: ClassVar[Mapping[str, Any]] = {"type": "Vampire"}
    signals = ("wod.dice.rollingsoak",)

    def recognises(self, actor: Document) -> bool:
        return actor.get(_DAMAGE) is not None

    def read(self, actor: Document) -> Reading:
        if not self.recognises(actor):
            raise Unreadable(_DAMAGE)
        nature, willpower = _nature(actor), _advantage(actor, "willpower")
        notes: list[Text] = []
        traits = known(
            nature=nature,
            stamina=_total(actor, "system.attributes.stamina"),
            dexterity=_total(actor, "system.attributes.dexterity"),
            fortitude=_fortitude(actor),
            max_willpower=willpower.number("permanent"),
            **protection(actor, armour=_armour(actor, notes)),
            **_track(actor, notes),
        )
        state = known(
            **{kind: actor.number(_PATHS[kind]) or 0 for kind in KINDS},
            willpower=_at_most(willpower.number("temporary"), willpower.number("permanent")),
            ignores_pain=actor.switch(_PATHS["ignores_pain"]),
            frenzy=actor.switch(_PATHS["frenzy"]),
            dead=actor.has_status(DEAD),
        )
        if nature == "vampire":
            # A new sheet's Humanity is 0, whose torpor would last a thousand years.
            humanity = _advantage(actor, "path").number("permanent") or None
            traits |= known(generation=_generation(actor), humanity=humanity)
        if nature != "mortal":
            traits["pays_blood"] = _lives_on_blood(actor)
        if _has_pool(actor):
            pool = _advantage(actor, "bloodpool")
            maximum, rate = pool.number("max") or None, pool.number("perturn") or None
            traits |= known(max_blood=maximum, blood_per_turn=rate)
            state |= known(blood=_at_most(pool.number("temporary"), maximum))
        if nature != "mortal" and not _lives_on_blood(actor):
            notes.append(Text("This kind of character does not live on blood, and pays none."))
        if nature not in ("vampire", *_what_it_is(actor)):
            notes.append(assumed("nature", nature))
        return track_reading(traits, state, *notes, npc=actor.type == "Creature")

    def marks(self, change: Change) -> Iterator[Play | Ask]:
        meaning = full_track(change)
        return super().marks(change) if meaning is None else iter(meaning)

    def left_over(self, change: Change) -> Text:
        return Text(
            "The track of {name} is full, and the sheet drops what it cannot show. How many "
            "levels did it drop? Do not count bashing that turned a box lethal.",
            name=change.actor.name,
        )

    def show(self, actor: Document, facts: Facts) -> Facts:
        return known(
            blood=_at_most(
                facts.get("blood"), _advantage(actor, "bloodpool").number("max") or None
            ),
            willpower=_at_most(
                facts.get("willpower"), _advantage(actor, "willpower").number("permanent")
            ),
        )

    def write(self, actor: Document, changes: Facts) -> Iterator[Write]:
        paths = dict(_PATHS)
        for fact in [fact for fact in _POOLS if fact in changes]:
            pool = _advantage(actor, _POOLS[fact])
            if pool.item is None:
                paths[fact] = f"{pool.root}.temporary"
            else:
                yield Update({f"{pool.root}.temporary": changes[fact]}, pool.item)
        if changes.keys() & _PATHS.keys():
            # As its own sheets do, so that the system works out the wound penalty again.
            paths["recomputed"] = "system.settings.isupdated"
            changes = {**changes, "recomputed": False}
        yield from write_fields(paths, changes)


def _advantage(actor: Document, name: str) -> _Advantage:
    for item in actor.items("Advantage") if actor.type == "PC" else ():
        if item.text("system.id") == name:
            return _Advantage(item, "system", item.id)
    return _Advantage(actor, f"system.advantages.{name}")


def _what_it_is(actor: Document) -> set[str]:
    """Each layout has its own place for it."""
    paths = ("type", "system.settings.splat", "system.settings.variant")
    return {actor.text(path).lower() for path in paths}


def _nature(actor: Document) -> str:
    """Only a ghoul is alive and has a pool, so a mage or a shifter with one follows its rules."""
    kinds = _what_it_is(actor)
    if "vampire" in kinds and "ghoul" not in kinds:
        return "vampire"
    return "ghoul" if _has_pool(actor) else "mortal"


def _lives_on_blood(actor: Document) -> bool:
    kinds = _what_it_is(actor)
    return bool(kinds & {"vampire", "ghoul"}) and "kindredeast" not in kinds


def _has_pool(actor: Document) -> bool:
    """Every sheet in the older layout stores one, whether it shows it or not."""
    if _lives_on_blood(actor):
        return True
    if actor.type == "PC":
        return _advantage(actor, "bloodpool").item is not None
    return actor.switch("system.settings.hasbloodpool")


def _generation(actor: Document) -> int | None:
    value, lowered = "system.generation", "system.generationmod"
    if actor.type == "PC":
        value, lowered = (f"system.bio.splatfields.generation.{key}" for key in ("value", "mod"))
    generation = actor.number(value)
    return generation - (actor.number(lowered) or 0) if generation else None


def _fortitude(actor: Document) -> int:
    dots = [
        power.number("system.value") or 0
        for power in actor.items("Power")
        if power.text("system.type") == "wod.types.discipline" and fold(power.name) in _FORTITUDE
    ]
    return max(dots, default=0)


def _total(actor: Document, path: str) -> int | None:
    """A value with its bonuses, where the sheet has summed them."""
    total = actor.number(f"{path}.total")
    return actor.number(f"{path}.value") if total is None else total


def _track(actor: Document, notes: list[Text]) -> dict[str, int | str]:
    """The boxes at each level, and the penalties of all but the last, which allows no action."""
    counts = [_total(actor, f"system.health.{level}") for level in _LEVELS]
    boxes = [1 if count is None else max(0, count) for count in counts]
    if not boxes[-1]:
        boxes[-1] = 1
        notes.append(Text("The sheet has no Incapacitated box: one is added."))
    # Only more Bruised boxes make the usual track with `extra_boxes`.
    extra_boxes = boxes[0] - 1 if boxes[0] and set(boxes[1:]) == {1} else 0
    boxes[0] -= extra_boxes
    given = [actor.number(f"system.health.{level}.penalty") for level in _LEVELS[:-1]]
    penalties = [
        usual if penalty is None else -abs(penalty)
        for penalty, usual in zip(given, _USUAL_PENALTIES, strict=True)
    ]
    return {
        "extra_boxes": extra_boxes,
        "track": ",".join(map(str, boxes)),
        "penalties": ",".join(map(str, penalties)),
    }


def _armour(actor: Document, notes: list[Text]) -> int:
    """The sheet rates armour against each kind of damage, and the rules take one rating."""
    worn = [item for item in actor.items("Armor") if item.switch("system.isequipped")]
    return sum(extra(item, "system.soak.lethal", notes) or 0 for item in worn)


def _at_most(value: int | None, limit: int | None) -> int | None:
    return value if value is None or limit is None else min(value, limit)
