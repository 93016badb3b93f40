"""What World of Darkness does with a blow that fills the track, and what that hides.

Spare bashing turns bashing boxes lethal. Spare aggravated turns lethal boxes aggravated, then
bashing ones. Whatever is left after that is dropped, and so is all spare lethal damage.
"""

from collections.abc import Iterator, Mapping

from convalesce import Text
from convalesce.sheets import Ask, Change, Play
from convalesce_rules.sheets.track import KINDS

_WORSENS = {
    "bashing": [("bashing", "lethal")],
    "aggravated": [("lethal", "aggravated"), ("bashing", "aggravated")],
}
_AS_THE_SHEET_DOES = {"health_ladder.mortal_bashing": "upgrades"}
_GOT_THROUGH = {
    "bashing": Text("Bashing damage"),
    "lethal": Text("Lethal damage"),
    "aggravated": Text("Aggravated damage"),
}


def full_track(change: Change) -> list[Play | Ask] | None:
    """What the sheet's full track means. None if neither of those two rules filled it."""
    before = {kind: change.facts[kind] for kind in KINDS}
    after = {kind: change.values().get(kind, before[kind]) for kind in KINDS}
    empty = change.facts["boxes"] - sum(before.values())
    if sum(after.values()) != change.facts["boxes"]:
        return None
    if after == before:
        return [*_unseen_blow(change, before)] if change.signals else None
    if after == before | {"lethal": before["lethal"] + empty}:
        return None
    for kind, meaning in ("bashing", _bashing), ("aggravated", _aggravated):
        for spare, boxes in enumerate(_outcomes(before, kind, empty)):
            if boxes == after:
                return [*meaning(change, after, empty, spare)]
    return None


def _outcomes(before: Mapping[str, int], kind: str, empty: int) -> Iterator[dict[str, int]]:
    """The track after a blow that just fills it, then after each level more that it can show."""
    boxes = {**before, kind: before[kind] + empty}
    yield boxes
    for lighter, worse in _WORSENS[kind]:
        while boxes[lighter]:
            boxes = boxes | {lighter: boxes[lighter] - 1, worse: boxes[worse] + 1}
            yield boxes


def _bashing(
    change: Change, after: Mapping[str, int], empty: int, spare: int
) -> Iterator[Play | Ask]:
    if not after["bashing"] and change.answer is None:
        yield Ask(
            Text(
                "The last bashing box of {name} has turned lethal, and the sheet drops the rest "
                "of a blow. How many levels did it drop?",
                name=change.actor.name,
            )
        )
        return
    dropped = change.answer if isinstance(change.answer, int) else 0
    # Our rules put a vampire in torpor for the very levels that the sheet has turned lethal.
    shown_by_our_rules = change.facts["nature"] != "vampire" and bool(empty or change.signals)
    if amount := empty + (spare + dropped if dropped or shown_by_our_rules else 0):
        yield Play("damage", {"amount": amount, "type": "bashing"}, _AS_THE_SHEET_DOES)
    if spare:
        yield Play("set", after)


def _aggravated(
    change: Change, after: Mapping[str, int], empty: int, spare: int
) -> Iterator[Play | Ask]:
    name = change.actor.name
    if spare and change.answer is None:
        question = Text(
            "The track of {name} is full, and boxes have turned aggravated. What happened?",
            name=name,
        )
        end = Text("Final Death") if change.facts["nature"] == "vampire" else Text("Death")
        blow = Text("A blow of {amount} aggravated: {end}", amount=empty + spare, end=end)
        yield Ask(question, {"boxes": Text("Only what the sheet shows"), "blow": blow})
    elif not (after["lethal"] or after["bashing"]) and change.answer is None:
        yield Ask(
            Text(
                "Every box of {name} is aggravated, and the sheet drops the rest of a blow. "
                "How many levels did it drop?",
                name=name,
            )
        )
    else:
        dropped = change.answer if isinstance(change.answer, int) else 0
        if amount := empty + dropped + (spare if change.answer == "blow" else 0):
            yield Play("damage", {"amount": amount, "type": "aggravated"})
        if spare:
            yield Play("set", after)


def _unseen_blow(change: Change, boxes: Mapping[str, int]) -> Iterator[Play | Ask]:
    """A soak was rolled, and no box changed: the sheet could not have shown these kinds."""
    if change.answer is None:
        question = Text(
            "{name} rolled a soak with a full track, where the sheet shows no more. "
            "What got through?",
            name=change.actor.name,
        )
        unseen = {
            kind: label
            for kind, label in _GOT_THROUGH.items()
            if not any(boxes[lighter] for lighter, _ in _WORSENS.get(kind, ()))
        }
        yield Ask(question, {"nothing": Text("Nothing"), **unseen})
    elif change.answer in KINDS:
        yield Play("damage", {"amount": 1, "type": change.answer})
