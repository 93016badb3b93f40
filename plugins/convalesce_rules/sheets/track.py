"""Sheets that mark boxes on a health track."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from convalesce import Text
from convalesce.sheets import Ask, Change, Document, Facts, Play, Reading, SheetAdapter, Status
from convalesce_rules.sheets import printed
from convalesce_rules.sheets.common import DEAD, assumed, known, wound_icon

KINDS = ("aggravated", "lethal", "bashing")

_USUAL = {"stamina": 2, "dexterity": 2, "max_willpower": 5}
_USUAL_FOR_VAMPIRES = {"generation": 13, "humanity": 7}


class TrackSheet(SheetAdapter):
    requires = ("health_ladder",)
    buttons: ClassVar[Mapping[str, str]] = {"mend": "fa-bandage", "feed": "fa-droplet"}
    headings: ClassVar[Mapping[str, Sequence[str]]] = {
        "generation": ("Gen",),
        "blood": ("Blood pool", "Blood points", "BP", "Réserve de sang", "Points de sang"),
        "stamina": ("Sta", "Vig"),
        "dexterity": ("Dex",),
        "willpower": ("WP",),
        "humanity": ("Path", "Voie", "Humanity/Path", "Humanité/Voie"),
        "fortitude": ("Force d'âme",),
        "armour": ("Armor rating", "Armour rating"),
        "self_control": ("Self-Control/Instinct", "Maîtrise de soi"),
        "bashing": ("Contondants",),
        "lethal": ("Létaux",),
        "aggravated": ("Agg", "Aggravés"),
    }

    def reword(self, row: dict[str, str], notes: list[Text]) -> None:
        printed.as_in_vampire(row, notes)

    def icons(self, actor: Document, facts: Facts) -> Iterator[Status]:
        yield wound_icon(facts, Text("Injuries"), wounded=any(map(facts.get, KINDS)))
        asleep = bool(facts.get("torpor"))
        yield Status("convalesce-torpor", asleep, Text("In torpor"), "icons/svg/sleep.svg")

    def interpret(self, change: Change) -> Iterator[Play | Ask]:
        facts = change.facts
        if facts[DEAD] or change.edits.keys() & {"extra_boxes", "track"}:
            yield from self.correct(facts, change.values())
        elif DEAD in change.edits and facts["nature"] == "vampire":
            yield from self._defeat(change)
        else:
            yield from self.marks(change)
            # After the track: a last point of blood spent on healing must not bring torpor first.
            yield from self.correct(facts, change.values(but=KINDS))

    def marks(self, change: Change) -> Iterator[Play | Ask]:
        """What the boxes that changed mean, on a sheet that drops what does not fit."""
        facts = change.facts
        moves = {k: edit.new - edit.old for k in KINDS if (edit := change.edits.get(k))}
        net = sum(moves.values())
        fills = net > 0 and sum(facts[kind] for kind in KINDS) + net == facts["boxes"]
        if fills and change.answer is None:
            yield Ask(self.left_over(change))
            return
        levels = _shares(moves, net)
        changed_kind = {k: move - levels.get(k, 0) for k, move in moves.items()}
        yield from self.correct(facts, {k: facts[k] + by for k, by in changed_kind.items() if by})
        if fills and isinstance(change.answer, int):
            levels[next(iter(levels))] += change.answer
        for kind, count in reversed(levels.items()):
            yield Play("damage" if net > 0 else "heal", {"amount": abs(count), "type": kind})

    def left_over(self, change: Change) -> Text:
        return Text(
            "This blow fills the track of {name}, and the sheet drops what does not fit. "
            "How many levels were left over?",
            name=change.actor.name,
        )

    def _defeat(self, change: Change) -> Iterator[Play | Ask]:
        """Foundry's one marker stands for any way out of a fight, and few of them end a vampire."""
        facts, marked = change.facts, change.edits[DEAD].new
        if marked and change.answer is None:
            choices = {"out": Text("Only out of the fight")}
            if facts.get("torpor") is False:
                choices["torpor"] = Text("In torpor")
            name = change.actor.name
            question = Text("{name} is marked defeated. What does that mean?", name=name)
            yield Ask(question, choices | {"dead": Text("Final Death")})
            return
        values = change.values(but=() if change.answer == "dead" else [DEAD])
        if change.answer == "torpor" and not marked and facts.get("torpor"):
            yield Play("wake")
            values = {kind: facts[kind] for kind in KINDS} | values  # Waking clears a box.
        yield from self.correct(facts, values)
        if change.answer == "torpor" and marked:
            yield Play("torpor")


def _shares(moves: Mapping[str, int], net: int) -> dict[str, int]:
    """The boxes that were newly marked, or cleared, by kind. The others only changed kind."""
    shares = {}
    for kind, move in moves.items():
        if move * net > 0:
            shares[kind] = min(move, net, key=abs)
            net -= shares[kind]
    return shares


def track_reading(traits: Facts, state: Facts, *notes: Text, npc: bool = False) -> Reading:
    usual = _USUAL | (_USUAL_FOR_VAMPIRES if traits["nature"] == "vampire" else {})
    lacking = {name: value for name, value in usual.items() if name not in traits}
    add = lacking | dict(traits)
    add["willpower"] = add.pop("max_willpower")
    notes = (*notes, *(assumed(name, value) for name, value in lacking.items()))
    if traits["nature"] != "mortal" and traits.get("pays_blood", True) and not state.get("blood"):
        # A new sheet's pool is empty, and nobody should starve of that, or of a pool we made up.
        add |= known(blood=state.get("blood"), blood_unknown=True)
        notes = (*notes, Text("The sheet gives no blood: none is owed until the pool changes."))
    return Reading(add=add, traits=traits, state=state, npc=npc, notes=notes)
