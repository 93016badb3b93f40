"""Seeded random commands, made from nothing but what plugins declare."""

from __future__ import annotations

import random
import shlex
from collections.abc import Mapping
from typing import NamedTuple

from convalesce.api.declarations import declaration_of
from convalesce.api.fields import Field, Json, spell_value
from convalesce.registry.rules import Rules
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.session.catalogue import offered_fields

_NAMES = ("Ana", "Bo", "Cy", "Di")
_WORDS = ("fever", "fire")
_DURATIONS = ("3s", "1h", "7h", "20h", "2d", "1w", "9d")
_WEIGHTS = {"damage": 6, "advance": 4, "turn": 2, "downtime": 2, "answer": 2, "language": 0}
_RARELY = dict.fromkeys(("remove", "rename", "shelve", "plugins"), 0.3)


class Move(NamedTuple):
    name: str
    args: Mapping[str, Json]


class Player:
    """Plays a GM who tries anything. Many of its commands are refused, which is a test too."""

    def __init__(self, seed: int, focus: str = "") -> None:
        self._random = random.Random(seed)
        self._focus = focus

    def next_move(self, campaign: Campaign) -> Move:
        rng, installed = self._random, campaign.installed
        records, world, rules = list(campaign.characters.values()), campaign.world, campaign.rules
        on = rules.plugins
        if sum(record.active for record in records) < 2 and len(records) < len(_NAMES):
            return self._add(campaign)
        if world.questions and rng.random() < 0.6:
            return self._answer(campaign)
        weights = {
            name: 5 if owner == self._focus else _WEIGHTS.get(name, _RARELY.get(name, 1))
            for name, (owner, cls) in rules.commands.items()
            if not declaration_of(cls).hidden
        }
        match name := rng.choices(list(weights), list(weights.values()))[0]:
            case "add":
                return self._add(campaign)
            case "plugins":
                ids = [
                    plugin.id for plugin in installed.plugins.values() if plugin.about.switchable
                ]
                plugin = rng.choice(ids if not self._focus else [self._focus])
                return Move(
                    name, {"action": "disable" if plugin in on else "enable", "plugin": plugin}
                )
            case "option" if options := [n for n in installed.options if n.partition(".")[0] in on]:
                option = rng.choice(options)
                return Move(
                    name, {"name": option, "value": self._value(installed.options[option], ())}
                )
            case "set" if rng.random() < 0.4:
                return Move(name, {"characters": [rng.choice(_NAMES)], "rolls": "table"})
        return self._any(campaign, name)

    def _any(self, campaign: Campaign, name: str) -> Move:
        rng, rules = self._random, campaign.rules
        names = tuple(record.name for record in campaign.characters.values())
        fields = [field for _, field in offered_fields(campaign.sandbox().table, name)]
        chance = min(0.4, 1.5 / max(1, len(fields)))
        chosen = [field for field in fields if field.required or rng.random() < chance]
        args = {field.name: self._value(field, names) for field in chosen}
        # A text may have a form of its own, which only the command's example shows.
        example = shlex.split(declaration_of(rules.commands[name][1]).example)
        for field in chosen:
            if field.required and field.kind == "text" and example and rng.random() < 0.5:
                args[field.name] = example[-1]
        return Move(name, args)

    def _answer(self, campaign: Campaign) -> Move:
        rng = self._random
        question = rng.choice(campaign.world.questions)
        who: dict[str, Json] = (
            {"character": campaign.characters[question.character].name}
            if question.character
            else {}
        )
        # The command answers their oldest question, so that it can be typed again.
        pick = next(q.pick for q in campaign.world.questions if q.character == question.character)
        if pick is None:
            return Move("answer", who | {"auto": True})
        if pick.choices:
            return Move("answer", who | {"choice": rng.choice(list(pick.choices))})
        return Move("answer", who | {"number": rng.randint(pick.minimum, pick.maximum)})

    def _add(self, campaign: Campaign) -> Move:
        """Most of one plugin's fields, since those of two seldom go together."""
        rng = self._random
        fields = list(campaign.rules.added_fields("add").values())
        favourite = rng.choice(fields)[0] if fields else None
        args = {
            field.name: self._value(field, ())
            for owner, field in fields
            if rng.random()
            < (0.85 if owner == favourite else 0.3 if owner == self._focus else 0.03)
        }
        if markers := campaign.rules.implementers["apply_blow"]:
            # Without a vital bar nobody is added, and its plugin's first field gives one.
            marker = favourite if favourite in markers else rng.choice(markers)
            for field in [field for owner, field in fields if owner == marker][:1]:
                args[field.name] = self._value(field, ())
        return Move("add", {"name": rng.choice(_NAMES), "npc": rng.random() < 0.2, **args})

    def _value(self, field: Field, names: tuple[str, ...]) -> Json:
        rng = self._random
        number = rng.choice((1, 1, 2, 3, 5, 7, 10, 14, 45))
        pools: dict[str, tuple[Json, ...]] = {
            "number": (min(field.maximum, max(field.minimum, number)),),
            "switch": (True, False),
            "choice": field.choices or _WORDS,
            "choices": ([], [*field.choices[:1]], [*field.choices]),
            "duration": _DURATIONS,
            "dice": (1, "1d3", "2d6"),
            "amount": (1, 2, 3, 5, 7, "1d3", "2d6"),
            "character": names or _NAMES,
            "characters": tuple([name] for name in names or _NAMES),
        }
        return rng.choice(pools.get(field.kind, _WORDS))


def as_typed(rules: Rules, move: Move) -> str:
    """The command line that makes this move."""
    fields = (
        {f.name: f for _, f in rules.all_fields(move.name)} if move.name in rules.commands else {}
    )
    words = ["convalesce", move.name]
    for name in filter(move.args.__contains__, fields):
        field, value, flag = fields[name], move.args[name], name.replace("_", "-")
        spelt = ",".join(value) or "none" if isinstance(value, list) else spell_value(value)
        if field.positional:
            words.append(spelt)
        elif move.name == "set":
            words.append(f"{name}={spelt}")
        elif field.kind == "switch":
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [f"--{flag}", spelt]
    return shlex.join(words)
