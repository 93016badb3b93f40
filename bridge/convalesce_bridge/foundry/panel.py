"""What the module shows on a sheet beside the system's own fields, and on a token."""

from __future__ import annotations

import zlib

from convalesce.api.declarations import declaration_of
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host import codec
from convalesce.host.campaign import Campaign
from convalesce.host.cards import card
from convalesce.host.portraits import Portrait
from convalesce.host.translation import Translator
from convalesce.host.viewer import GM
from convalesce_bridge.foundry import wording
from convalesce_bridge.foundry.adapters import Sheet


def panel(campaign: Campaign, portrait: Portrait, sheet: Sheet, say: Translator) -> Json:
    installed, record = campaign.installed, portrait.record
    shown = card(portrait, GM, installed, say)
    on_the_sheet = {*sheet.reading.traits, *sheet.reading.state}
    rows = [
        (bar["label"], say(wording.spell(bar["value"])))
        for bar in shown["bars"]
        if not bar["vital"] and bar["name"] not in on_the_sheet
    ]
    rows += [(due["why"], due["when"]) for due in shown["due"]]
    orders = {name: False if value is None else value for name, value in shown["orders"].items()}
    rows += [
        (say(wording.label(installed, "care", name)), say(wording.spell(value)))
        for name, value in orders.items()
    ]
    actions = [
        action
        | {
            "icon": sheet.adapter.buttons.get(action["command"]),
            "players": declaration_of(installed.commands[action["command"]][1]).players,
        }
        for action in (*shown["actions"], *_core_actions(portrait, say))
    ]
    content = {"name": record.name, "badges": shown["badges"], "rows": rows, "actions": actions}
    return content | {"npc": record.npc, "stamp": zlib.crc32(codec.dumps(content).encode())}


def _core_actions(portrait: Portrait, say: Translator) -> list[Json]:
    actions: list[tuple[Text, str, Json]] = []
    if portrait.orders:
        actions.append((Text("Care orders"), "care", {}))
    if portrait.record.rolls == "auto":
        actions.append((Text("Ask the player for rolls"), "set", {"rolls": "table"}))
    else:
        actions.append((Text("Roll for the player"), "set", {"rolls": "auto"}))
    return [{"label": say(label), "command": name, "args": args} for label, name, args in actions]
