"""A test kit for rules. pytest finds its `new_game` fixture by itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pytest
from attrs import evolve

from convalesce.api.declarations import Preset
from convalesce.api.fields import spell_value
from convalesce.engine.calls import find_id
from convalesce.engine.describing import describe_fully
from convalesce.registry.sources import entry_point_sources
from convalesce.running.installed import Installed
from convalesce.running.runner import CommandRunner
from convalesce.state.records import TABLE
from convalesce.state.values import Entry, State, World
from convalesce.views.cards import DrawnCard
from convalesce.views.questions import open_questions
from convalesce.views.translation import TERMINAL, Translator
from convalesce.views.viewer import GM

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
        entries = next((preset.entries for preset in presets if preset.entries), {})
        preset = Preset(words, "", ids, chosen | dict(options or {}), entries=entries)
        runner = CommandRunner(installed, State(World(seed)))
        runner.start_with(preset)
        self._installed, self._state, self._revision = installed, runner.state, 0
        self._stacks: dict[str, list[State]] = {"undo": [], "redo": []}
        self._entries: Sequence[Entry] = ()

    def run(self, command: str, /, *values: object, **fields: object) -> dict[str, Any]:
        """Give a command and return its result. It raises `Refused` as the rules do.

        Values go to the required fields in order: `run("damage", "Ana", 3, dice=[12])`.
        """
        if command in self._stacks:
            self._stacks["redo" if command == "undo" else "undo"].append(self._state)
            found, last_id = self._stacks[command].pop(), self._state.world.last_id
            world = evolve(found.world, last_id=last_id)  # Ids are never reused.
            self._state, self._entries = State(world, found.characters), ()
            return {}
        args = {name.rstrip("_"): value for name, value in fields.items()}
        runner = self._runner()
        if command in (rules := runner.rules).commands:
            free = [field for _, field in rules.all_fields(command) if field.name not in args]
            taking = sorted(free, key=lambda field: not (field.required or field.positional))
            if len(values) > len(taking):
                raise TypeError(f"{command} takes {len(taking)} values, not {len(values)}")
            for field, value in zip(taking, values, strict=False):
                one_name = field.kind == "characters" and isinstance(value, str)
                args[field.name] = [value] if one_name else value
        result = runner.play(command, args)
        self._entries = runner.entries
        if not runner.only_asked and (self._entries or runner.state != self._state):
            self._stacks = {"undo": [*self._stacks["undo"], self._state], "redo": []}
            self._state, self._revision = runner.state, self._revision + 1
        return result

    def skip(self, duration: str | int, *, dice: Sequence[int] = ()) -> None:
        """Let time pass, halting for nothing. Each of the `dice` must be used."""
        self.run("advance", duration, through=True, dice=list(dice))

    def facts(self, name: str | None = None) -> dict[str, Any]:
        """A character's facts, or with no name the table's, as `show --json` gives them."""
        facts: dict[str, Any] = self.card(name)["facts"]
        return facts

    def card(self, name: str | None = None) -> dict[str, Any]:
        """All that views get of a character or the table: facts, bars, badges and what is due."""
        runner = self._runner()
        holder = TABLE if name is None else find_id(runner.characters, name)
        card = DrawnCard(describe_fully(runner.table, holder), runner.rules, self._say("en"))
        shown = card.shown_to(GM)
        if shown["faults"]:
            raise AssertionError(shown["faults"][0])
        return shown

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
        say = self._say(f"en{TERMINAL}")
        return "\n".join(
            say.by(entry.plugin)(entry.text)
            + (f" (×{entry.times})" if entry.times > 1 else "")
            + "".join(f" [{name}={spell_value(value)}]" for name, value in entry.options.items())
            for entry in self._entries
        )

    @property
    def time(self) -> int:
        """The clock, in seconds."""
        return self._state.world.time

    @property
    def questions(self) -> list[str]:
        """What is being asked of players and the GM, in English."""
        context = self._runner().table.context
        return [asked["text"] for asked in open_questions(context, GM, self._say("en"))]

    def _runner(self) -> CommandRunner:
        return CommandRunner(self._installed, self._state, self._revision + 1, checks_writes=True)

    def _say(self, language: str) -> Translator:
        return self._installed.translator(language, self._state.world)


def _given(module: object) -> Callable[[], object]:
    return lambda: module


@pytest.fixture
def new_game() -> Callable[..., Game]:
    """Make any number of `Game`s."""
    return Game
