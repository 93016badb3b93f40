"""A character, or the table, as JSON."""

from __future__ import annotations

from convalesce.api.descriptions import Action, Badge, Bar, Fact
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.engine.describing import Description
from convalesce.registry.guard import CORE
from convalesce.registry.rules import Rules
from convalesce.views.translation import Translator
from convalesce.views.viewer import Viewer

_DEAD = CORE, Badge("dead", Text("Dead"), "danger")
_SHELVED = CORE, Badge("shelved", Text("Shelved"), "info")


def character_card(found: Description, viewer: Viewer, rules: Rules, say: Translator) -> Json:
    record = found.record
    own = viewer.owns(record)
    facts: dict[str, Json] = {"dead": record.dead, "npc": record.npc, "shelved": record.shelved}
    if own:
        facts["rolls"] = record.rolls
    card = _card(found, viewer, rules, say, own=own, acts=own and not record.dead)
    identity = {"id": record.id, "name": record.name, "own": own}
    return identity | card | {"facts": facts | card["facts"], "orders": found.orders if own else {}}


def table_card(found: Description, viewer: Viewer, rules: Rules, say: Translator) -> Json:
    return _card(found, viewer, rules, say, own=viewer.gm, acts=True)


def _card(
    found: Description, viewer: Viewer, rules: Rules, say: Translator, *, own: bool, acts: bool
) -> dict[str, Json]:
    record = found.record
    facts: dict[str, Json] = {}
    details, bars, badges, actions = [], [], [], []
    for plugin, item in [*[_DEAD] * record.dead, *[_SHELVED] * record.shelved, *found.told]:
        if isinstance(item, Action):
            if acts and _may_use(viewer, rules, item.command):
                label = say.by(plugin)(item.label)
                actions.append({"label": label, "command": item.command, "args": item.args})
        elif not (own or item.public):
            continue
        elif isinstance(item, Fact):
            facts[item.name] = item.value
            if item.label:
                details.append({"name": item.name, "label": say.by(plugin)(item.label)})
        elif isinstance(item, Bar):
            bars.append(_bar(item, say.by(plugin)))
        else:
            label = say.by(plugin)(item.label)
            badges.append({"name": item.name, "label": label, "tone": item.tone})
    return {
        "facts": facts,
        "details": details,
        "bars": bars,
        "badges": badges,
        "actions": actions,
        "due": [
            {"at": due.at, "when": say(Text.moment(due.at)), "why": say.by(plugin)(due.why or "")}
            for plugin, due in (found.dues if own else ())
        ],
        "faults": [say(fault) for fault in (*found.faults, *found.clashes)] if viewer.gm else [],
    }


def _may_use(viewer: Viewer, rules: Rules, command: str) -> bool:
    return command in rules.commands if viewer.gm else rules.is_open_to_players(command)


def _bar(bar: Bar, say: Translator) -> Json:
    return {
        "name": bar.name,
        "label": say(bar.label),
        "value": bar.value,
        "maximum": bar.maximum,
        "vital": bar.vital,
        "burden": bar.burden,
        "boxes": [
            {"label": say(box.label), "mark": box.mark, "meaning": say(box.meaning)}
            for box in bar.boxes
        ],
    }
