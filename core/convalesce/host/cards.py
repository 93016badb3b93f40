"""One character as JSON."""

from __future__ import annotations

from convalesce.api.declarations import declaration_of
from convalesce.api.descriptions import Action, Badge, Bar, Fact
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.installed import Installed
from convalesce.host.portraits import Portrait
from convalesce.host.translation import Translator
from convalesce.host.viewer import Viewer

_DEAD = Badge("dead", Text("Dead"), "danger")
_SHELVED = Badge("shelved", Text("Shelved"), "info")


def card(portrait: Portrait, viewer: Viewer, installed: Installed, say: Translator) -> Json:
    record = portrait.record
    own = viewer.owns(record)
    facts: dict[str, Json] = {"dead": record.dead, "npc": record.npc, "shelved": record.shelved}
    if own:
        facts["rolls"] = record.rolls
    details, bars, badges, actions = [], [], [], []
    for item in [*[_DEAD] * record.dead, *[_SHELVED] * record.shelved, *portrait.items]:
        if isinstance(item, Action):
            if own and not record.dead and _may_use(viewer, installed, item.command):
                actions.append(
                    {"label": say(item.label), "command": item.command, "args": item.args}
                )
        elif not (own or item.public):
            continue
        elif isinstance(item, Fact):
            facts[item.name] = item.value
            if item.label:
                details.append({"name": item.name, "label": say(item.label)})
        elif isinstance(item, Bar):
            bars.append(_bar(item, say))
        else:
            badges.append({"name": item.name, "label": say(item.label), "tone": item.tone})
    dues = portrait.dues if own else ()
    return {
        "id": record.id,
        "name": record.name,
        "own": own,
        "facts": facts,
        "details": details,
        "bars": bars,
        "badges": badges,
        "actions": actions,
        "orders": portrait.orders if own else {},
        "due": [
            {"at": d.at, "when": say(Text.moment(d.at)), "why": say(d.why or "")} for d in dues
        ],
        "faults": [say(fault) for fault in portrait.faults] if viewer.gm else [],
    }


def _may_use(viewer: Viewer, installed: Installed, command: str) -> bool:
    found = installed.commands.get(command)
    return found is not None and (viewer.gm or declaration_of(found[1]).players)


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
