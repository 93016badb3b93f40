"""Questions for the GM, as the module's dialogs take them."""

from __future__ import annotations

from convalesce import Text
from convalesce.campaign import Json, Rules, Translator, choice_label
from convalesce.sheets import Ask
from convalesce_bridge.tabletops.sync import Conflict


def question(ask: Ask, say: Translator) -> Json:
    choices = [{"value": value, "label": say(label)} for value, label in ask.choices.items()]
    return {"question": say(ask.question), "choices": choices}


def conflict(rules: Rules, disputed: Conflict, say: Translator) -> Json:
    return {
        "name": disputed.name,
        "label": say(label(rules, "set", disputed.name)),
        "ours": say(spell(disputed.ours)),
        "theirs": say(spell(disputed.theirs)),
    }


def label(rules: Rules, command: str, name: str) -> Text:
    """What the command calls this field."""
    labels = {field.name: field.label for _, field in rules.all_fields(command)}
    return labels.get(name) or choice_label(name.capitalize())


def spell(value: Json) -> Text:
    if isinstance(value, bool):
        return Text("yes") if value else Text("no")
    if isinstance(value, str) and value[:1].isalpha():  # Not "0,-1", whose signs would be lost.
        return choice_label(value)
    return Text("nothing") if value in (None, []) else Text("{value}", value=value)
