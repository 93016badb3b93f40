"""Stat blocks as scenarios print them: a name, then labels with their values.

A label counts only if all its words are known, so "Sanity loss" is never taken for "Sanity". A
value takes in whatever may qualify it, so "10-12" or "2 per head" is refused and not cut short.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from convalesce import Refused, Text, fold
from convalesce_bridge.importing.drafts import Draft, Fault
from convalesce_bridge.importing.grid import Cell, without_markup

FieldOf: TypeAlias = Callable[[str], str | None]

MOST_LETTERS = 200_000
_SHORT_LINE, _LONGEST_LABEL, _LONGEST_NAME = 5, 5, 8
_SIGNS = str.maketrans({"×": "x", "–": "-", "—": "-", "−": "-", "\t": " ", "|": ";"})
_NUMBER = r"[+-]?\d+(?:[dD]\d+)?(?:st|nd|rd|th|e|er|ère|ème)?(?: ?%)?"
_ROLL = r"\(?\d+[dD]\d+(?: ?\+ ?\d+)?\)? ?x ?\d+\)?"
_ROLL_BESIDE_ITS_MEAN = re.compile(rf"(?<=\d) {_ROLL}|{_ROLL} (?=\d+\b(?![dD]))")
_VALUE = re.compile(
    rf"(?<![\w'’])(?:{_NUMBER}(?:(?: ?[-+/x,] ?|[. ]| (?:to|or|à|ou) )\d+(?:[dD]\d+)?%?)*"
    r"(?: ?\(\d+\))?|-+(?= |$)|n/a|N/A|[●•]+[○◦]*)(?!\w)"
)
_CLAUSE = re.compile(r"[,;(\[\])]|\.(?: |$)")
_ABBREVIATION = r"[A-ZÉ]{1,3}"
_NAME_THEN_STATS = re.compile(
    rf"([^\d:(\[]*[^\W\d](?: x ?\d+| \d\d?|,[^:]*?)?)[ :(\[,-]+(?={_ABBREVIATION}(?: ?: ?| )\d)"
)
_COUNT = re.compile(r"\(?\bx ?(\d{1,3})\b\)?|^(\d{1,3}) ?x ", re.I)
_FILLERS = re.compile(r"^(?:and|et|average|avg?) | moyen(?:ne|s)?$", re.I)
_SECTIONS = re.compile(
    r"(?:attributes?|abilities|advantages|attacks?|backgrounds?|characteristics|combat|disciplines"
    r"|equipment|knowledges|languages|mental|physical|skills|social|special powers|spells|stats"
    r"|statistics|talents|virtues|weapons|attaques?|attributs|armes|capacites|caracteristiques"
    r"|competences|connaissances|equipement|historiques|langues|pouvoirs speciaux|sorts|sortileges"
    r"|vertus|(?:(?:char|carac|average|moyenne|rolls?|jets?|tirage)\W*)+)"
)
_OTHER_STATS = {
    "age",
    "build",
    "dodge",
    "move",
    "speed",
    "carrure",
    "esquive",
    "impact",
    "mouvement",
}


class _Pair(NamedTuple):
    label: str
    cell: Cell


@define
class _Block:
    title: Cell
    pairs: list[_Pair] = Factory(list)

    def fields(self, field_of: FieldOf) -> set[str]:
        return set(filter(None, (field_of(pair.label) for pair in self.pairs)))


def drafts_in(file: str, text: str, field_of: FieldOf) -> list[Draft]:
    """One for each block, as an NPC."""
    if len(text) > MOST_LETTERS:
        reason = Text(
            "{file} has no table of characters, and is too long for stat blocks: {limit} letters "
            "at most.",
            file=file,
            limit=MOST_LETTERS,
        )
        raise Refused(reason)
    blocks: list[_Block] = []
    known: set[str] = set()
    for part in _parts(_lines(text), field_of):
        fields = part.fields(field_of)
        # A part that says nothing again is a section of the block above it.
        if fields and (fields & known or not blocks):
            blocks.append(part)
            known = fields
        elif blocks:
            blocks[-1].pairs += part.pairs
            known |= fields
    return [_draft(file, block, field_of) for block in blocks]


def _lines(text: str) -> list[Cell]:
    """With each value brought beside its label, if a page had it on the line below."""
    lines: list[Cell] = []
    for number, raw in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        visible = "".join(letter for letter in raw if unicodedata.category(letter) != "Cf")
        line = " ".join(without_markup(visible).translate(_SIGNS).split()).strip("; ")
        line = _ROLL_BESIDE_ITS_MEAN.sub("", re.sub(r"^[-•>] (?=\w)", "", line))
        if re.fullmatch(r"[-:; ]{3,}", line):
            continue
        labels = re.findall(r"[^\s;]+", lines[-1].text) if lines else []
        values = re.findall(r"[^\s;]+", line)
        if labels and values and all(map(_VALUE.fullmatch, values)):
            if len(values) == len(labels) > 1 and not _VALUE.search(lines[-1].text):
                line = " ".join(map("{} {}".format, labels, values))
            else:
                line = f"{lines[-1].text} {line}"
            lines.pop()
        elif labels and _VALUE.match(line) and re.fullmatch(_ABBREVIATION, labels[-1]):
            line = f"{lines.pop().text} {line}"
        lines.append(Cell(number, line))
    return lines


def _parts(lines: list[Cell], field_of: FieldOf) -> Iterator[_Block]:
    """Cut the text at each line that could be a name. A subtitle stays under its name."""
    part, is_under_title = _Block(Cell(1, "")), False
    for line, below in itertools.pairwise([*lines, Cell(0, "")]):
        runs_on = below.text[:1].islower() and len(line.text.split()) > _SHORT_LINE
        title, rest = ("", line.text) if runs_on else _title_of(line.text, field_of)
        if title and (rest or not is_under_title):
            yield part
            part = _Block(Cell(line.line, title))
        part.pairs += (_Pair(label, Cell(line.line, value)) for label, value in _pairs(rest))
        is_under_title = bool(title and not rest)
    yield part


def _title_of(line: str, field_of: FieldOf) -> tuple[str, str]:
    """The name that this line gives, if any, and the rest of it."""
    label, colon, after = line.partition(":")
    if colon and field_of(label) == "name":
        return after.strip(), ""
    pairs = list(_pairs(line))
    if (inline := _NAME_THEN_STATS.match(line)) and len(pairs) > 2:
        name = inline[1]
        if _could_be_a_name(name, field_of) and not re.match(rf"{_ABBREVIATION}\b ?[-\d]", name):
            return name, line[inline.end() :]
    is_prose = line.endswith((".", "!", "?")) and len(_name_in(line).split()) > 3
    has_stats = any(field_of(label) for label, _ in pairs) or len(pairs) > 2 or "%" in line
    name = line.removesuffix(":")
    is_title = _could_be_a_name(name, field_of) and not (is_prose or has_stats or ":" in name)
    is_one_stat = re.fullmatch(rf"{_ABBREVIATION} \S+", line)
    return (name, "") if is_title and not is_one_stat else ("", line)


def _could_be_a_name(words: str, field_of: FieldOf) -> bool:
    name = _name_in(words)
    is_short = 0 < len(name.split()) <= _LONGEST_NAME and not re.search(
        r"\d[dD]\d|[a-z]{4}\.", name
    )
    label = name.rstrip("0123456789 ")
    is_a_heading = (
        _SECTIONS.fullmatch(fold(label)) or field_of(label) or fold(label) in _OTHER_STATS
    )
    return is_short and name.lstrip("\"'“« ")[:1].isupper() and not is_a_heading


def _name_in(title: str) -> str:
    """Without the age or the calling that follows it."""
    return re.split(r",| \(| - |;", _COUNT.sub("", title))[0].strip(" :")


def _pairs(line: str) -> Iterator[tuple[str, str]]:
    """Each label of a line with its value: a number, or after a colon some words."""
    values = list(_VALUE.finditer(line))
    starts, ends = [0, *(v.end() for v in values)], [*(v.start() for v in values), len(line)]
    gaps = [line[start:end] for start, end in zip(starts, ends, strict=True)]
    for place, value in enumerate(values):
        yield from _worded(gaps[place], ends_with_a_label=True)
        remark = _CLAUSE.split(gaps[place + 1])[0].rstrip()
        is_a_label = place + 1 < len(values) and not _CLAUSE.search(gaps[place + 1])
        is_remark = re.match(r"-\w", remark) or (re.search(r"\b[a-zé]", remark) and not is_a_label)
        if is_remark and is_a_label:  # "2-point hide Move 8"
            remark = re.split(" (?=[A-Z])", remark)[0]
        dots = value[0].count("●") + value[0].count("•")
        if label := _label_ending(gaps[place], is_tight=line[: value.start()].endswith(":")):
            yield label, str(dots) if dots else value[0] + (remark if is_remark else "")
    yield from _worded(gaps[-1], ends_with_a_label=False)


def _label_ending(gap: str, *, is_tight: bool) -> str:
    label = re.split(r"[,;:(\[\])]|[a-z]{4}\. ", gap.rstrip(" :=."))[-1].strip()
    label = re.sub(r"^-\w[^A-Z]*|^\W+", "", label)
    # In "Claw 2d10 DMG I:75", the letter before the colon is the label.
    if is_tight and (letters := re.search(r"(?<!\bde)(?<!\bof) ([A-Z]{1,2})$", label)):
        return letters[1]
    label = _FILLERS.sub("", label)
    return label if len(label.split()) <= _LONGEST_LABEL else ""


def _worded(gap: str, *, ends_with_a_label: bool) -> Iterator[tuple[str, str]]:
    """Such as "Clan: Brujah"."""
    pattern = r"([A-ZÉ][^\W\d]*(?: [^\W\d]+)?) ?: ?([^:]+?)(?=[.;,]? [A-ZÉ]\w* ?:|[.;]|$)"
    for found in re.finditer(pattern, gap):
        is_cut_short = ends_with_a_label and found.end() == len(gap)
        if found[2].strip() and not _SECTIONS.fullmatch(fold(found[1])):
            yield found[1], found[2].strip() + (" …" if is_cut_short else "")


def _draft(file: str, block: _Block, field_of: FieldOf) -> Draft:
    cells: dict[str, Cell] = {}
    labels: dict[str, str] = {}
    fault = None
    for label, cell in block.pairs:
        first = labels.setdefault(field_of(label) or fold(label), label)
        if cells.setdefault(first, cell).text != cell.text and field_of(label) and not fault:
            problem = Text(
                "{label} is given twice: {first}, then {second}.",
                label=label,
                first=cells[first].text[:60],
                second=cell.text[:60],
            )
            fault = Fault(cell.line, problem, first)
    several = _COUNT.search(block.title.text)
    return Draft(
        file=file,
        line=block.title.line,
        name=_name_in(block.title.text),
        cells=cells,
        npc=True,
        count=max(1, int(several[1] or several[2])) if several else 1,
        fault=fault,
        printed=True,
    )
