"""Finding the command that was typed, and turning its failure into an exit status."""

from __future__ import annotations

import gettext
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from convalesce.api.errors import Invalid, Refused
from convalesce.api.names import printable, with_suggestion
from convalesce.api.text import Text
from convalesce_bridge.cli.app import App
from convalesce_bridge.cli.base import Group, app_of
from convalesce_bridge.cli.game import GameCommand
from convalesce_bridge.discovery import LOCALES

# By module, imported only when needed: some bring in rich or the server.
_MODULES = {
    "cli.campaigns": ("new", "export", "import", "backup"),
    "cli.display": ("show", "log"),
    "cli.history": ("undo", "redo"),
    "cli.settings": ("plugins", "option"),
    "cli.serving": ("serve", "demo", "invite", "revoke"),
    "outlook.cli": ("forecast", "recap"),
    "foundry.cli": ("foundry",),
    "planarally.cli": ("planarally",),
    "sync.cli": ("tabletop",),
    "cli.doctor": ("doctor",),
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names}

# click looks these up with gettext, in the catalogue that `_translate_click` gives it.
CLICK_MESSAGES = (
    Text("Usage:"),
    Text("Show this message and exit."),
    Text("Show the version and exit."),
    Text("Error: {message}"),
    Text("Try '{command} {option}' for help."),
    Text("Missing argument"),
    Text("Missing option"),
    Text("Missing command."),
    Text("No such option {name!r}."),
    Text("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    Text("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    Text("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    Text("Invalid value for {param_hint}: {message}"),
    Text("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    Text("{value!r} is not a valid {number_type}."),
    Text("{value} is not in the range {range}."),
    Text("default: {default}"),
    Text("required"),
)


class Root(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*_MODULE_OF, *app_of(ctx).installed.commands]))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name in _MODULE_OF:
            module = importlib.import_module(f"convalesce_bridge.{_MODULE_OF[name]}")
            commands = (
                found for found in vars(module).values() if isinstance(found, click.Command)
            )
            return next((command for command in commands if command.name == name), None)
        installed = app_of(ctx).installed
        return GameCommand(installed, name) if name in installed.commands else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] not in known:
            unknown = Text("There is no command {name}.", name=args[0])
            raise Invalid(with_suggestion(unknown, args[0], known))
        return args[0], self.get_command(ctx, args[0]), args[1:]

    def sections(self, ctx: click.Context) -> list[tuple[Text | str, list[str]]]:
        installed = app_of(ctx).installed
        core = [name for name, (owner, _) in installed.commands.items() if owner == "core"]
        return [
            (Text("Campaign"), list(_MODULE_OF)),
            (Text("Characters and time"), [name for name in core if name not in _MODULE_OF]),
            *((plugin.about.title, list(plugin.commands)) for plugin in installed.plugins.values()),
        ]


@click.command("convalesce", Root, example="demo")
@click.version_option(package_name="convalesce")
def root() -> None:
    """Keep track of who is hurt and how they heal."""


def run(words: Sequence[str]) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # The console may not be UTF-8.
    app = App(words)
    with app.resources:
        try:
            _translate_click(app)
            return _invoke(app, words)
        except Refused as refusal:
            click.secho(app.say(refusal.reason), err=True, fg="red")
            return 2 if isinstance(refusal, Invalid) else 1
        except (click.Abort, KeyboardInterrupt):
            click.echo(app.say(Text("Interrupted. Nothing is ever half saved.")), err=True)
            return 130


def _invoke(app: App, words: Sequence[str]) -> int:
    settings: dict[str, Any] = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    try:
        status = root.main(
            words or ["-h"], "convalesce", standalone_mode=False, obj=app, **settings
        )
        return int(status or 0)
    except click.UsageError as error:
        shown = io.StringIO()
        error.show(shown)
        click.echo("\n".join(map(printable, shown.getvalue().expandtabs(2).splitlines())), err=True)
        if example := getattr(error.ctx and error.ctx.command, "example", ""):
            click.echo(app.say(Text("For example: convalesce {words}", words=example)), err=True)
        return error.exit_code


def _translate_click(app: App) -> None:
    os.environ["LANGUAGE"] = app.language
    gettext.bindtextdomain("messages", LOCALES[0])
