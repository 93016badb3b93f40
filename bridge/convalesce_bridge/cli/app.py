"""What every command shares: the campaign, the language, and how to print."""

from __future__ import annotations

import contextlib
import functools
import gc
import json
import locale
import os
from collections.abc import Sequence
from pathlib import Path

import click

from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.campaign import Campaign
from convalesce.host.installed import Installed
from convalesce.host.state import Language
from convalesce.host.translation import LANGUAGES, Translator
from convalesce_bridge.discovery import LOCALES, discover


class App:
    """Some options are read ahead of click, because they decide which commands exist."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = list(words[: words.index("--")] if "--" in words else words)
        self.as_json = False
        self.resources = contextlib.ExitStack()

    def _given(self, *flags: str) -> list[str]:
        values = [b for a, b in zip(self._words, self._words[1:], strict=False) if a in flags]
        for word in self._words:
            flag, equals, value = word.partition("=")
            if equals and flag in flags:
                values.append(value)
        return values

    @functools.cached_property
    def installed(self) -> Installed:
        installed = discover([Path(folder) for folder in self._given("--plugins-dir")])
        gc.freeze()  # All that is loaded by now lasts as long as the process.
        gc.enable()
        return installed

    @property
    def campaign_path(self) -> Path:
        named = self._given("-c", "--campaign") or [os.environ.get("CONVALESCE_CAMPAIGN", "")]
        if named[-1]:
            return Path(named[-1])
        found = sorted(Path().glob("*.campaign"))
        if len(found) > 1:
            names = [path.name for path in found]
            raise Refused(
                Text("Several campaigns are here: {files}. Choose one with -c.", files=names)
            )
        if not found:
            raise Refused(
                Text(
                    "No campaign is here. Name one with -c, or start one: "
                    "convalesce new game.campaign --preset d100"
                )
            )
        return found[0]

    @functools.cached_property
    def campaign(self) -> Campaign:
        return self.open(self.campaign_path)

    def open(self, path: Path) -> Campaign:
        """Open a campaign until the command ends."""
        campaign = self.resources.enter_context(Campaign.open(path, self.installed))
        say = self.installed.translator(self.chosen_language or campaign.state.world.language)
        for plugin in campaign.draft().rules.missing:
            told = Text(
                "Warning: the plugin {plugin} is on, but missing or broken. Its data is kept.",
                plugin=plugin,
            )
            click.secho(say(told), err=True, fg="yellow")
        return campaign

    @property
    def chosen_language(self) -> Language | None:
        chosen = [os.environ.get("CONVALESCE_LANG"), *self._given("--lang")][-1]
        return next((language for language in LANGUAGES if language == chosen), None)

    @property
    def language(self) -> str:
        """The one asked for, else the campaign's, else the system's."""
        if self.chosen_language:
            return self.chosen_language
        try:
            return self.campaign.state.world.language
        except Refused:
            return system_language()

    @property
    def language_for_new(self) -> Language:
        return self.chosen_language or system_language()

    @functools.cached_property
    def say(self) -> Translator:
        try:
            return self.installed.translator(self.language)
        except Refused:
            return Translator(self.language, LOCALES)

    def tell(self, text: Text | str, data: Json) -> None:
        """Print a line, or with --json the data."""
        click.echo(json.dumps(data) if self.as_json else self.say(text))

    def tell_done(self, text: Text | str, **result: Json) -> None:
        """The same, for a command whose JSON has the shape of a game command's."""
        self.tell(text, {"log": [], "result": result})


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "fr" if setting.lower().startswith("fr") else "en"
