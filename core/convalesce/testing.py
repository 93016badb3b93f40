"""A test kit for rules. pytest finds its `new_game` fixture by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import pytest

from convalesce.api.declarations import Preset
from convalesce.campaign import (
    GM,
    TERMINAL,
    Campaign,
    Entry,
    Installed,
    entry_point_sources,
    spell_value,
)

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
        ids = [*(name for name in plugins if name not in installed.presets), *local]
        ids += [plugin for preset in presets for plugin in preset.plugins]
        chosen = {name: value for preset in presets for name, value in preset.options.items()}
        words = next((installed.full_name_of(preset) for preset in presets if preset.labels), "")
        preset = Preset(words, "", ids, chosen | dict(options or {}))
        self._campaign = Campaign.create(None, installed, preset, seed=seed)
        self._entries: Sequence[Entry] = ()

    def run(self, command: str, /, *values: object, **fields: object) -> dict[str, Any]:
        """Give a command and return its result. It raises `Refused` as the rules do.

        Values go to the required fields in order: `run("damage", "Ana", 3, dice=[12])`.
        """
        args = {name.rstrip("_"): value for name, value in fields.items()}
        if command in (rules := self._campaign.rules).commands:
            free = [field for _, field in rules.all_fields(command) if field.name not in args]
            taking = sorted(free, key=lambda field: not (field.required or field.positional))
            if len(values) > len(taking):
                raise TypeError(f"{command} takes {len(taking)} values, not {len(values)}")
            for field, value in zip(taking, values, strict=False):
                one_name = field.kind == "characters" and isinstance(value, str)
                args[field.name] = [value] if one_name else value
        receipt = self._campaign.run(command, args)
        self._entries = receipt.entries
        return receipt.result

    def skip(self, duration: str | int, *, dice: Sequence[int] = ()) -> None:
        """Let time pass, halting for nothing. Each of the `dice` must be used."""
        self.run("advance", duration, through=True, dice=list(dice))

    def facts(self, name: str | None = None) -> dict[str, Any]:
        """A character's facts, or with no name the table's, as `show --json` gives them."""
        facts: dict[str, Any] = self.card(name)["facts"]
        return facts

    def card(self, name: str | None = None) -> dict[str, Any]:
        """All that views get of a character or the table: facts, bars, badges and what is due."""
        shown = self._campaign.view().show(
            GM, "en", [] if name is None else [self._campaign.find(name)]
        )
        card: dict[str, Any] | None = shown["table"] if name is None else shown["characters"][0]
        if card is None or card["faults"]:
            raise AssertionError(card["faults"][0] if card else "No plugin describes the table.")
        return card

    def expect(self, name: str | None = None, /, **facts: object) -> None:
        """Fail unless the character, or with no name the table, has these facts."""
        __tracebackhide__ = True
        found = self.facts(name)
        wrong = [
            f"{fact} is {found.get(fact, 'absent')!r}, not {value!r}"
            for fact, value in facts.items()
            if fact not in found or (found[fact], type(found[fact])) != (value, type(value))
        ]
        if wrong:
            problem = f"{name or 'The table'}: {'; '.join(wrong)}"
            raise AssertionError(f"{problem}\nThe last command's log:\n{self.log}")

    @property
    def log(self) -> str:
        """The last command's log in English, one entry a line, with the options that decided."""
        say = self._campaign.translator(f"en{TERMINAL}")
        return "\n".join(
            say.by(entry.plugin)(entry.text)
            + f" (×{entry.times})" * (entry.times > 1)
            + "".join(f" [{name}={spell_value(value)}]" for name, value in entry.options.items())
            for entry in self._entries
        )

    @property
    def time(self) -> int:
        """The clock, in seconds."""
        return self._campaign.world.time

    @property
    def questions(self) -> list[str]:
        """What is being asked of players and the GM, in English."""
        return [asked["text"] for asked in self._campaign.view().show(GM, "en", ())["questions"]]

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
