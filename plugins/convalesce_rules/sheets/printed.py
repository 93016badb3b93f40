"""How the games' books print a creature, and how their players head a column."""

import re

from convalesce import Text, fold
from convalesce_rules.sheets.common import assumed
from convalesce_rules.sheets.investigator import NEED_SANITY

_POINTS_OF_ARMOUR = re.compile(r"([0-9]+(?:d[0-9]+(?:\+[0-9]+)?)?)(?:[ -]?(?:points?|pts?)\b.*)?")
_NO_ARMOUR = re.compile(r"(?:none|no|nil|aucune?|neant|sans)\b.*")
_WOUNDS_AND_HEALTH = re.compile(r"([0-9]+) ?\(([0-9]+)\)")
_NATURES = ("mortal", "ghoul", "vampire")
_OLD_SCALE_TOP, _OLD_SCALE_FACTOR = 30, 5


def _number(row: dict[str, str], *keys: str) -> int | None:
    found = (row[key] for key in keys if re.fullmatch("[0-9]{1,6}", row.get(key, "")))
    return next(map(int, found), None)


def as_in_cthulhu(row: dict[str, str], notes: list[Text]) -> None:
    _read_armour(row, notes)
    # Where both games are played, DEX is also a trait of the health ladder.
    if "nature" not in row and row.keys() & {"health", "siz", "tai"} and row.pop("dexterity", ""):
        notes.append(Text("DEX is left out: Dexterity is kept only on the health ladder."))
    # A monster has INT, which is kept only for Sanity's rolls.
    if row.get("npc") == "yes" and "sanity" not in row:
        for key in NEED_SANITY:
            row.pop(key, None)
    con, size = _number(row, "physique"), _number(row, "siz", "tai")
    if con is None or size is None:
        return
    health = _number(row, "health", "max_health")
    # Before the 7th edition these ran to about 18, and hit points were the mean of the two.
    if health and con <= _OLD_SCALE_TOP and abs(2 * health - con - size) <= 1 < health // 2:
        for key in "physique", "intelligence", "pow", "dex", "siz", "tai":
            if value := _number(row, key):
                row[key] = str(value * _OLD_SCALE_FACTOR)
        notes.append(
            Text("These characteristics are of an older edition, and are multiplied by 5.")
        )
    elif row.keys().isdisjoint({"health", "max_health"}):
        row["health"] = str((con + size) // 10)
        notes.append(assumed("health", row["health"]))


def _read_armour(row: dict[str, str], notes: list[Text]) -> None:
    """A book gives the points, then what they are made of or what else protects."""
    printed = fold(row.get("armour", "")).rstrip(".")
    if not re.search(r"[a-z]{2}", printed):
        return
    told = Text("Its armour is printed as “{text}”.", text=row["armour"][:200])
    if points := _POINTS_OF_ARMOUR.fullmatch(printed):
        row["armour"] = points[1]
    elif _NO_ARMOUR.fullmatch(printed):
        row["armour"] = "0"
    elif " " in printed:
        del row["armour"]
        told = Text(
            "Its armour is left out, since it is no number: “{text}”.", text=told.values["text"]
        )
    notes += [told] if " " in printed else []


def as_in_mothership(row: dict[str, str], notes: list[Text]) -> None:
    """Creatures and contractors have Instinct, and their Wounds are how many they can take."""
    is_creature = not row.keys().isdisjoint({"instinct", "i", "loyalty", "loyaute"})
    if is_creature:
        row.setdefault("npc", "yes")
    wounds = row.get("major_wounds", "")
    is_a_limit = (is_creature and "/" not in wounds) or _WOUNDS_AND_HEALTH.fullmatch(wounds)
    if wounds and is_a_limit and "max_wounds" not in row:
        row["max_wounds"] = row.pop("major_wounds")
    if both := _WOUNDS_AND_HEALTH.fullmatch(row.get("max_wounds", "")):
        row["max_wounds"] = both[1]
        row.setdefault("health", both[2])


def as_in_vampire(row: dict[str, str], notes: list[Text]) -> None:
    """In that game, a Nature is a temperament such as Rebel."""
    for key in [key for key in row if re.fullmatch(r"blood pool ?/.*turn", key)]:
        row["max_blood"], _, row["blood_per_turn"] = row.pop(key).partition("/")
    if row.get("nature") in _NATURES or "health" in row:
        return
    if not row.keys().isdisjoint({"domitor", "regnant"}):
        nature = "ghoul"
    elif not row.keys().isdisjoint({"generation", "clan", "sire"}):
        nature = "vampire"
    elif not row.keys().isdisjoint({"blood", "max_blood"}):
        if "nature" in row:  # It may be a misspelt ghoul.
            return
        nature = "vampire"
    elif "stamina" in row and ("nature" not in row or "demeanor" in row or "attitude" in row):
        nature = "mortal"
    else:
        return
    if "nature" in row:
        row["archetype"] = row["nature"]
    row["nature"] = nature
    notes.append(assumed("nature", nature))
