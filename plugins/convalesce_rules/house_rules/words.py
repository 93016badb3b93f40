"""What a house rule may name in one campaign, each under the label that people see."""

import functools
from collections.abc import Mapping

from convalesce import Text
from convalesce.scripting import Field, Vocabulary
from convalesce_rules.house_rules.entries import Counter
from convalesce_rules.scripts.tags import all_tags

OF_THE_CLOCK = ("dawn", "dusk")
OF_THE_TABLE = ("combat_start", "combat_end")
OF_AN_EFFECT = ("start", "end")
_NO_EVENT = ("on_change", "on_enable", "on_effect_end", "on_vitae")

_EVENTS = {
    "damage": Text("After a blow"),
    "heal": Text("After healing"),
    "rest": Text("After a rest"),
    "day_of_rest": Text("After each day of a long rest"),
    "day_end": Text("At the end of each day"),
    "week_end": Text("At the end of each week"),
    "turn_end": Text("At the end of each turn"),
    "go_start": Text("At the start of their go"),
    "go_end": Text("At the end of their go"),
    "sanity_lost": Text("After losing Sanity"),
    "death": Text("On dying"),
    "revive": Text("On being revived"),
    "major_wound": Text("After a major wound"),
    "health_lost": Text("As Health is lost"),
    "heavy_blow": Text("After a heavy blow"),
    "failed_recovery": Text("After a failed recovery roll"),
    "horror": Text("On facing a horror"),
    "excess_stress": Text("When Stress passes its limit"),
    "overflow": Text("When a full track takes more damage"),
    "dawn": Text("At dawn"),
    "dusk": Text("At dusk"),
    "combat_start": Text("When a combat starts"),
    "combat_end": Text("When a combat ends"),
    "change": Text("Each time that this becomes true"),
    "start": Text("When it begins"),
    "end": Text("When it ends"),
}
_LABELS = {
    "npc": Text("NPC"),
    "dead": Text("Dead"),
    "effects": Text("Effects"),
    "conditions": Text("Conditions"),
    "lasting_injuries": Text("Lasting injuries"),
    "health": Text("Health"),
    "body": Text("Body"),
    "level": Text("Health level"),
    "boxes": Text("Boxes on the track"),
    "can_act": Text("Able to act"),
    "final_death": Text("Final Death"),
    "torpor": Text("Torpor"),
    "staked": Text("Staked"),
    "frenzy": Text("Frenzy"),
    "acting": Text("Has the go"),
    "has_gone": Text("Has had their go"),
    "bout": Text("Bout of madness"),
    "notes": Text("Notes"),
    "initiative": Text("Initiative"),
    "max_sanity": Text("Maximum Sanity"),
    "sanity_lost_today": Text("Sanity lost today"),
    "sanity_fifth": Text("A fifth of the day's Sanity"),
    "round": Text("Round"),
    "date": Text("Date"),
    "order": Text("The order of the fight"),
}
_EVENT_VALUES = {
    "amount": Field("amount", "number", Text("Amount")),
    "origin": Field("origin", "text", Text("What dealt it")),
    "duration": Field("duration", "duration", Text("Duration")),
    "before": Field("before", "number", Text("Health before the blow")),
    "count": Field("count", "number", Text("Number of wounds")),
    "critical": Field("critical", "switch", Text("A critical result")),
    "excess": Field("excess", "number", Text("Stress past the limit")),
    "stat": Field("stat", "text", Text("Stat")),
    "likely_stat": Field("likely_stat", "text", Text("Stat")),
    "loss": Field("loss", "text", Text("The loss, such as 1/1d6")),
}
_COMMAND_OF = {"blow": "damage", "healing": "heal"}


class Words:
    def __init__(self, vocabulary: Vocabulary, counters: Mapping[str, Counter]) -> None:
        self.vocabulary, self.counters = vocabulary, counters

    @functools.cached_property
    def facts(self) -> dict[str, Field]:
        known = {
            name: Field(name, field.kind, _LABELS[name]) if name in _LABELS else field
            for name, field in self.vocabulary.facts.items()
        }
        return known | {n: Field(n, "number", each.title) for n, each in self.counters.items()}

    @functools.cached_property
    def stats(self) -> dict[str, Text]:
        """What can be rolled against: the numbers that a character is given, and the counters."""
        given = {**self.vocabulary.commands["add"].fields, **self.counters}
        numbers = (field for field in self.facts.values() if field.kind == "number")
        return {field.name: field.label for field in numbers if field.name in given}

    def stat_meant(self, word: str) -> str:
        fields = self.vocabulary.commands["add"].fields.values()
        return next((field.name for field in fields if word in field.aliases), word)

    @functools.cached_property
    def events(self) -> dict[str, Text]:
        hooks = self.vocabulary.hooks
        heard = [
            hook.removeprefix("on_")
            for hook in hooks
            if hook.startswith("on_") and "character" in hooks[hook] and hook not in _NO_EVENT
        ]
        names = {*heard, *OF_THE_CLOCK, *OF_THE_TABLE, *OF_AN_EFFECT, "change"}
        ours = {name: label for name, label in _EVENTS.items() if name in names}
        return ours | {name: _plain_label(name) for name in heard if name not in ours}

    def values_of_event(self, when: str) -> dict[str, Field]:
        found: dict[str, Field] = {}
        for argument in self.vocabulary.hooks.get(f"on_{when}", ()) if when != "change" else ():
            if command := _COMMAND_OF.get(argument):
                fields = self.vocabulary.commands[command].fields
                found |= {name: _EVENT_VALUES[name] for name in ("amount", "origin")}
                found |= {name: fields[name] for name in ("type", "source") if name in fields}
            elif argument not in ("table", "character"):
                unknown = Field(argument, "any", _plain_label(argument))
                found[argument] = _EVENT_VALUES.get(argument, unknown)
        return found

    @functools.cached_property
    def difficulties(self) -> list[str]:
        return self.vocabulary.ask("check_difficulties")

    @functools.cached_property
    def tags(self) -> dict[str, Text | str]:
        return all_tags(self.vocabulary.ask("effect_roll_tags")) | self.stats

    @functools.cached_property
    def steps(self) -> list[str]:
        commands = self.vocabulary.commands.items()
        on_table = [name for name, counter in self.counters.items() if counter.on_table]
        return [name for name, form in commands if form.can_be_given and form.subject] + on_table


def _plain_label(name: str) -> Text:
    return Text(name.replace("_", " ").capitalize())
