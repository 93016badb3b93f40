"""A character, or the table, as JSON."""

from __future__ import annotations

from typing import NamedTuple

from convalesce.api.audience import Audience
from convalesce.api.descriptions import Action, Badge, Bar, Fact, Item, values_of
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.engine.describing import Description
from convalesce.registry.guard import CORE
from convalesce.registry.rules import Rules
from convalesce.state.records import TABLE
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer

_DEAD = CORE, Badge("dead", Text("Dead"), "danger")
_SHELVED = CORE, Badge("shelved", Text("Shelved"), "info")


class _Part(NamedTuple):
    """Something that a card lists under this key."""

    key: str
    drawn: Json
    audience: Audience


class DrawnCard:
    """Drawn once in a language, then shown to each viewer as far as they may see it."""

    def __init__(self, found: Description, rules: Rules, say: Translator) -> None:
        self._found, self._rules, self._say = found, rules, say
        record = found.record
        told = [*[_DEAD] * record.dead, *[_SHELVED] * record.shelved, *found.told]
        self._facts = [item for _, item in told if isinstance(item, Fact)]
        self._parts = [
            _draw(item, say.by(plugin))
            for plugin, item in told
            if not isinstance(item, Fact) or (item.label and item.name not in found.omitted)
        ]
        for plugin, due in found.dues:
            when, why = say(Text.moment(due.at)), say.by(plugin)(due.why or "")
            drawn = {"at": due.at, "when": when, "why": why, "audience": due.audience}
            self._parts.append(_Part("due", drawn, due.audience))

    def shown_to(self, viewer: Viewer) -> dict[str, Json]:
        found, record = self._found, self._found.record
        own = viewer.owns(record)
        card: dict[str, Json] = {key: [] for key in ("details", "bars", "badges", "actions", "due")}
        for part in self._parts:
            if self._shows(part, viewer):
                card[part.key].append(part.drawn)
        card["facts"] = values_of(f for f in self._facts if viewer.may_know(record, f.audience))
        card["faults"] = list(map(self._say, found.faults + found.clashes)) if viewer.gm else []
        if record.id == TABLE:
            return card
        state: dict[str, Json] = {"dead": record.dead, "npc": record.npc, "shelved": record.shelved}
        if own:
            state["rolls"] = record.rolls
        card |= {"facts": state | card["facts"], "orders": found.orders if own else {}}
        return {"id": record.id, "name": record.name, "own": own} | card

    def _shows(self, part: _Part, viewer: Viewer) -> bool:
        record = self._found.record
        if part.key != "actions":
            return viewer.may_know(record, part.audience)
        is_meant = viewer.gm or (part.audience != "gm" and not viewer.spectator)
        return is_meant and self._offers(part, viewer)

    def _offers(self, action: _Part, viewer: Viewer) -> bool:
        record, rules, command = self._found.record, self._rules, action.drawn["command"]
        is_shared = action.audience == "all" and _takes_a_target(rules, command)
        if record.id != TABLE and (record.dead or not (viewer.owns(record) or is_shared)):
            return False
        return command in rules.commands if viewer.gm else rules.is_open_to_players(command)


def _takes_a_target(rules: Rules, command: str) -> bool:
    fields = rules.all_fields(command) if command in rules.commands else ()
    return next((field.target for _, field in fields if field.names_characters), False)


def _draw(item: Item, say: Translator) -> _Part:
    label = say(item.label or "")
    if isinstance(item, Action):
        button: dict[str, Json] = {"label": label, "command": item.command, "args": item.args}
        marks = {"beside": item.beside, "pressing": item.pressing, "asks": item.asks}
        button |= {name: mark for name, mark in marks.items() if mark}
        return _Part("actions", button, item.audience)
    drawn: dict[str, Json] = {"name": item.name, "label": label, "audience": item.audience}
    if isinstance(item, Fact):
        return _Part("details", drawn, item.audience)
    if isinstance(item, Badge):
        ending = {} if item.until is None else {"until": item.until}
        return _Part("badges", drawn | {"tone": item.tone} | ending, item.audience)
    return _Part("bars", drawn | _gauge(item, say), item.audience)


def _gauge(bar: Bar, say: Translator) -> dict[str, Json]:
    return {
        "value": bar.value,
        "maximum": bar.maximum,
        "vital": bar.vital,
        "burden": bar.burden,
        "boxes": [
            {"label": say(box.label), "mark": box.mark, "meaning": say(box.meaning)}
            for box in bar.boxes
        ],
    }
