"""Seeded random commands, made from nothing but what plugins declare."""

from __future__ import annotations

import random
import shlex
from collections.abc import Mapping
from typing import NamedTuple

from convalesce.api.fields import Field, Json, spell_value
from convalesce.host.campaign import Campaign
from convalesce.host.installed import Installed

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
        records, world = campaign.state.records.values(), campaign.state.world
        on = {"core", *installed.rules(world.plugins).plugins}
        if sum(record.active for record in records) < 2 and len(records) < len(_NAMES):
            return self._add(campaign, on)
        if world.questions and rng.random() < 0.6:
            asked = campaign.state.records[rng.choice(world.questions).character]
            return Move("answer", {"character": asked.name, "auto": True})
        weights = {
            name: 5 if owner == self._focus else _WEIGHTS.get(name, _RARELY.get(name, 1))
            for name, (owner, _) in installed.commands.items()
            if owner in on
        }
        match name := rng.choices(list(weights), list(weights.values()))[0]:
            case "add":
                return self._add(campaign, on)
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
        names = tuple(record.name for record in records)
        fields = [field for owner, field in installed.all_fields(name) if owner in on]
        chance = min(0.4, 1.5 / max(1, len(fields)))
        chosen = [field for field in fields if field.required or rng.random() < chance]
        return Move(name, {field.name: self._value(field, names) for field in chosen})

    def _add(self, campaign: Campaign, on: set[str]) -> Move:
        """Most of one plugin's fields, since those of two seldom go together."""
        rng = self._random
        fields = [(o, f) for o, f in campaign.installed.added_fields("add").values() if o in on]
        favourite = rng.choice(fields)[0] if fields else None
        args = {
            field.name: self._value(field, ())
            for owner, field in fields
            if rng.random()
            < (0.85 if owner == favourite else 0.3 if owner == self._focus else 0.03)
        }
        return Move("add", {"name": rng.choice(_NAMES), "npc": rng.random() < 0.2, **args})

    def _value(self, field: Field, names: tuple[str, ...]) -> Json:
        rng = self._random
        number = rng.choice((1, 1, 2, 3, 5, 7, 10, 14, 45))
        pools: dict[str, tuple[Json, ...]] = {
            "number": (min(field.maximum, max(field.minimum, number)),),
            "switch": (True, False),
            "choice": field.choices,
            "duration": _DURATIONS,
            "dice": (1, "1d3", "2d6"),
            "character": names or _NAMES,
            "characters": tuple([name] for name in names or _NAMES),
        }
        return rng.choice(pools.get(field.kind, _WORDS))


def as_typed(installed: Installed, move: Move) -> str:
    """The command line that makes this move."""
    fields = {f.name: f for _, f in installed.all_fields(move.name)} if move.args else {}
    words = ["convalesce", move.name]
    for name in filter(move.args.__contains__, fields):
        field, value, flag = fields[name], move.args[name], name.replace("_", "-")
        spelt = ",".join(value) if isinstance(value, list) else spell_value(value)
        if field.required and not field.flag:
            words.append(spelt)
        elif move.name == "set":
            words.append(f"{name}={spelt}")
        elif field.kind == "switch":
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [f"--{flag}", spelt]
    return shlex.join(words)
