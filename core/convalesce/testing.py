"""A test kit for rules. pytest finds its `new_game` fixture by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pytest

from convalesce.api.declarations import Preset
from convalesce.api.fields import fields_of
from convalesce.host.arguments import find
from convalesce.host.campaign import Campaign
from convalesce.host.installed import Installed, entry_point_sources
from convalesce.host.viewer import GM

__all__ = ["Game", "new_game"]


class Game:
    """A campaign in memory, with these presets and plugins on.

    `local` are plugins that are not installed, as modules by id; they are on as well.
    """

    def __init__(
        self,
        *plugins: str,
        options: Mapping[str, object] | None = None,
        local: Mapping[str, object] | None = None,
        seed: int = 0,
    ) -> None:
        local = local or {}
        sources = [source for source in entry_point_sources() if source[0] not in local]
        installed = Installed([*sources, *((id_, _given(m)) for id_, m in local.items())])
        presets = [installed.presets[name] for name in plugins if name in installed.presets]
        ids = [name for name in (*plugins, *local) if name not in installed.presets]
        ids += [plugin for preset in presets for plugin in preset.plugins]
        chosen = {name: value for preset in presets for name, value in preset.options.items()}
        preset = Preset("", "", ids, chosen | dict(options or {}))
        self._campaign = Campaign.create(None, installed, preset, seed=seed)
        self._entries: list[Any] = []

    def run(self, command: str, /, *values: object, **fields: object) -> dict[str, Any]:
        """Give a command and return its result. It raises `Refused` as the rules do.

        Values go to the required fields in order: `run("damage", "Ana", 3, dice=[12])`.
        """
        args = {name.rstrip("_"): value for name, value in fields.items()}
        if found := self._campaign.installed.commands.get(command):
            required = [
                f for f in fields_of(found[1]).values() if f.required and f.name not in args
            ]
            if len(values) > len(required):
                raise TypeError(f"{command} takes {len(required)} values, not {len(values)}")
            for field, value in zip(required, values, strict=False):
                one_name = field.kind == "characters" and isinstance(value, str)
                args[field.name] = [value] if one_name else value
        outcome = self._campaign.run(command, args)
        self._entries = self._campaign.reply(outcome, GM, "en")["log"]
        return outcome.result

    def skip(self, duration: str | int, *, dice: Sequence[int] = ()) -> None:
        """Let time pass, halting for nothing. Each of the `dice` must be used."""
        self.run("advance", duration, through=True, dice=list(dice))

    def facts(self, name: str) -> dict[str, Any]:
        """A character's facts, as `show --json` gives them."""
        facts: dict[str, Any] = self.card(name)["facts"]
        return facts

    def card(self, name: str) -> dict[str, Any]:
        """All that views get of a character: facts, bars, badges, orders and what is due."""
        character_id = find(self._campaign.draft(), GM, name).id
        card: dict[str, Any] = self._campaign.scene().show(GM, "en", [character_id])["characters"][
            0
        ]
        if card["faults"]:
            raise AssertionError(card["faults"][0])
        return card

    def expect(self, name: str, /, **facts: object) -> None:
        """Fail unless the character has these facts."""
        __tracebackhide__ = True
        found = self.facts(name)
        wrong = [
            f"{fact} is {found.get(fact, 'absent')!r}, not {value!r}"
            for fact, value in facts.items()
            if fact not in found or (found[fact], type(found[fact])) != (value, type(value))
        ]
        if wrong:
            raise AssertionError(f"{name}: {'; '.join(wrong)}\nThe last command's log:\n{self.log}")

    @property
    def log(self) -> str:
        """The last command's log in English, one entry a line."""
        return "\n".join(entry["text"] for entry in self._entries)

    @property
    def time(self) -> int:
        """The clock, in seconds."""
        return self._campaign.state.world.time

    @property
    def questions(self) -> list[str]:
        """The rolls that are being asked of players, in English."""
        return [asked["text"] for asked in self._campaign.scene().show(GM, "en", ())["questions"]]

    def close(self) -> None:
        """Free the campaign. The fixture does this for you."""
        self._campaign.close()


def _given(module: object) -> Callable[[], object]:
    return lambda: module


@pytest.fixture
def new_game() -> Iterator[Callable[..., Game]]:
    """Make any number of `Game`s, which are closed after the test."""
    games: list[Game] = []

    def make(*plugins: str, **settings: Any) -> Game:
        games.append(Game(*plugins, **settings))
        return games[-1]

    yield make
    for game in games:
        game.close()
