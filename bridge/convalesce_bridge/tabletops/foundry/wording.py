"""Questions for the GM, as the module's dialogs take them."""

from __future__ import annotations

from typing import Literal

from convalesce import Text
from convalesce.api.fields import Json, choice_label
from convalesce.registry.rules import Rules
from convalesce.sheets import Ask
from convalesce.views.translation import Translator
from convalesce_bridge.tabletops.sync import Conflict


def question(ask: Ask, say: Translator) -> Json:
    choices = [{"value": value, "label": say(label)} for value, label in ask.choices.items()]
    return {"question": say(ask.question), "choices": choices}


def clock_question(cause: Literal["held", "both moved", "jumped"], gap: int) -> Ask:
    """World time is `gap` seconds ahead of ours."""
    span = Text.duration(abs(gap))
    if gap > 0:
        told = {
            "held": Text("World time ran {span} ahead while the clock was held.", span=span),
            "both moved": Text("Both clocks moved, and world time is now {span} ahead.", span=span),
            "jumped": Text("World time jumped ahead by {span}.", span=span),
        }[cause]
        choices = {
            "downtime": Text("Downtime: time passes, with a rest each night"),
            "advance": Text("Advance: time passes, with no rests"),
        }
    else:
        told = Text("Both clocks moved, and world time is now {span} behind.", span=span)
        if cause == "jumped":
            told = Text("World time went back, and is {span} behind Convalesce.", span=span)
        choices = {"wait": Text("Wait until world time catches up")}
    choices["ignore"] = Text("Ignore: only the calendar changes")
    choices["restore"] = Text("Set world time to Convalesce's")
    return Ask(told, choices)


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
