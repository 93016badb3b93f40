"""Questions for the GM, as the module's dialogs take them."""

from __future__ import annotations

from convalesce.api.fields import Json, choice_label
from convalesce.api.text import Text
from convalesce.host.installed import Installed
from convalesce.host.translation import Translator
from convalesce.sheets import Ask
from convalesce_bridge.sync import Conflict


def question(ask: Ask, say: Translator) -> Json:
    choices = [{"value": value, "label": say(label)} for value, label in ask.choices.items()]
    return {"question": say(ask.question), "choices": choices}


def conflict(installed: Installed, disputed: Conflict, say: Translator) -> Json:
    return {
        "name": disputed.name,
        "label": say(label(installed, "set", disputed.name)),
        "ours": say(spell(disputed.ours)),
        "theirs": say(spell(disputed.theirs)),
    }


def label(installed: Installed, command: str, name: str) -> Text:
    """What the command calls this field."""
    labels = {field.name: field.label for _, field in installed.all_fields(command)}
    return labels.get(name) or choice_label(name.capitalize())


def spell(value: Json) -> Text:
    if isinstance(value, bool):
        return Text("yes") if value else Text("no")
    if isinstance(value, str):
        return choice_label(value)
    return Text("nothing") if value in (None, []) else Text("{value}", value=value)
