"""What a spreadsheet's headings and cells mean, under a campaign's own rules."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from convalesce import Refused, Text, fold
from convalesce.api.fields import Field, Json
from convalesce.running.runner import CommandRunner
from convalesce.sheets import SheetAdapter
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.importing import sides
from convalesce_bridge.language.typed import SWITCH_WORDS, from_words
from convalesce_bridge.plugins.offers import offered_by_any

NAME = "name"

_OTHER_HEADINGS = {
    NAME: (
        *("Character", "Character name", "Characters", "Names", "Full name", "PC"),
        *("Investigator", "Investigators", "Monster", "Monsters", "Creature", "Creatures"),
        *("Investigateur", "Investigateurs", "Investigatrice", "Monstre", "Monstres"),
        *("Personnage", "Nom du personnage", "Personnages", "Noms", "Nom complet", "PJ"),
    ),
    "npc": ("PNJ",),
}
# Words that may stand before or after a heading, by the prefix that they give its field.
_QUALIFIERS = {
    "max_": ("max", "maxi", "maximum", "maximal", "maximale", "maximaux", "total", "totaux"),
    "min_": ("min", "mini", "minimum", "minimal", "minimale"),
    "": ("current", "cur", "actuel", "actuelle", "actuels", "actuelles", "restants"),
}
_BLANKS = {"", "-", "--", "–", "—", "n/a", "na", "null"}
_TICKS = {"x": True, "✓": True, "y": True, "o": True, "1": True, "n": False, "0": False}
# Three digits after the mark could be thousands.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2}|st|nd|rd|th|e|er|ere|eme)? ?%?")


class Columns:
    """The fields of `add` and `set`, by every heading that stands for one."""

    def __init__(self, campaign: Campaign, under: CommandRunner) -> None:
        """`under` has the rules, which may have more counters than the campaign has yet."""
        installed = campaign.installed
        self.to_add, self.to_set = _fields(under, "add"), _fields(under, "set")
        self.fields = self.to_add | self.to_set
        self._adapters, _ = offered_by_any(campaign, "sheet_adapters", SheetAdapter)
        on = under.rules.plugins
        self.adapters = [each for each in self._adapters if all(id_ in on for id_ in each.requires)]
        # With the preset's own words, and without.
        self._translators = [
            installed.translator(language, world)
            for language in installed.languages
            for world in (campaign.world, None)
        ]
        self._by_heading: dict[str, str] = {}
        for heading, name in self._headings():
            self._by_heading.setdefault(_key(heading), name)
        for key, name in list(self._by_heading.items()):
            for prefix, words in _QUALIFIERS.items():
                for word in words if prefix + name in self.fields else ():
                    self._by_heading.setdefault(word + key, prefix + name)
                    self._by_heading.setdefault(key + word, prefix + name)

    def field_of(self, heading: str) -> str | None:
        return self._by_heading.get(_key(heading))

    def qualified(self, headings: Sequence[str]) -> list[str]:
        """The same, with a bare "Max" or "Current" given the heading that it stands beside."""
        whole = list(headings)
        for place, word in enumerate(headings):
            beside = [n for n in (place - 1, place + 1) if 0 <= n < len(headings)]
            other = next((n for n in beside if self.field_of(headings[n]) != NAME), None)
            if other is None or not self.field_of(f"max {headings[other]}"):
                continue
            if _key(word) in _QUALIFIERS["max_"] and not _key(word).startswith("tota"):
                whole[place] = f"{headings[other]} {word}"
            elif _key(word) in _QUALIFIERS[""]:
                whole[place] = f"{headings[other]} {word}"
                whole[other] = f"{headings[other]} max"
        return whole

    def is_header(self, headings: Sequence[str]) -> bool:
        """The word "PC" may head the names, but beside numbers or under Type it is a value."""
        found = {self.field_of(text) for text in headings} - {None}
        if NAME not in found or len(found) < 2:
            return False
        others = [text for text in headings if text and sides.is_npc(text) is None]
        if NAME in map(self.field_of, others):
            return True
        return not (all(map(sides.is_heading, others)) or any(map(str.isdigit, others)))

    def read(self, name: str, heading: str, cell: str) -> dict[str, Json]:
        """The values that a cell gives: none if it is blank, and two for "9/12"."""
        field = self.fields[name]
        if is_blank(cell):
            return {}
        if field.keeps_dice and re.fullmatch(r"[0-9]*d[0-9]+(?: ?\+ ?[0-9]+)?", cell.lower()):
            return {name: cell.lower().replace(" ", "")}
        if field.kind in ("number", "amount"):
            present, slash, maximum = cell.partition("/")
            limits = map(self.field_of, (f"max {name}", f"max {heading}", f"{heading} max"))
            limit = (
                field.out_of if isinstance(field.out_of, str) else next(filter(None, limits), None)
            )
            if slash and limit:
                return {name: _number(present, cell), limit: _number(maximum, cell)}
            # Where the rules work the maximum out, as for Sanity, the first number is what counts.
            if slash and field.out_of and _number(present, cell) <= _number(maximum, cell):
                return {name: _number(present, cell)}
            return {name: _number(cell, cell)}
        if field.kind == "switch" and (ticked := tick(cell)) is not None:
            return {name: ticked}
        return {name: from_words(field, cell, *self._translators)}

    def _headings(self) -> Iterator[tuple[str, str]]:
        """Of two fields that a heading could stand for, it stands for the first."""
        yield from ((name, name) for name in self.fields)
        for name, field in self.fields.items():
            yield from ((alias, name) for alias in field.aliases)
        for name, field in self.fields.items():
            yield from ((say(field.label), name) for say in self._translators)
        for others in _OTHER_HEADINGS, *(adapter.headings for adapter in self._adapters):
            for name in others.keys() & self.fields.keys():
                yield from ((heading, name) for heading in others[name])


def is_blank(cell: str) -> bool:
    return fold(cell) in _BLANKS


def tick(cell: str) -> bool | None:
    """Whether a box is ticked, or None if the cell is no box."""
    return (_TICKS | SWITCH_WORDS).get(cell.lower())


def _fields(under: CommandRunner, command: str) -> dict[str, Field]:
    """A row is one character, so it has no `count`."""
    fields = (field for _, field in under.rules.all_fields(command))
    return {f.name: f for f in fields if not f.names_characters and f.name != "count"}


def _key(heading: str) -> str:
    """The same for "Max. HP", "max_hp" and "MaxHP"."""
    return "".join(filter(str.isalnum, fold(heading)))


def _number(text: str, cell: str) -> int:
    if match := _WHOLE_NUMBER.fullmatch(fold(text).replace("\N{MINUS SIGN}", "-")):
        return int(match[1])
    raise Refused(Text("“{value}” is not a plain whole number.", value=cell[:60]))
