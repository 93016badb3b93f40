"""click commands with the shared options, an example, and help in the user's language."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable
from typing import Any

import click

from convalesce.api.text import Text
from convalesce.host.loading import first_paragraph
from convalesce.host.translation import LANGUAGES
from convalesce_bridge.cli.app import App


def app_of(ctx: click.Context) -> App:
    app: App = ctx.obj
    return app


def _note_json(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    app_of(ctx).as_json |= wanted


def shared_options() -> list[click.Parameter]:
    """`App` has read most of these already; click checks them and shows them in the help."""
    quiet: dict[str, Any] = {"expose_value": False}
    return [
        click.Option(["-c", "--campaign"], metavar="FILE", help="The campaign file.", **quiet),
        click.Option(["--json"], is_flag=True, callback=_note_json, help="Print JSON.", **quiet),
        click.Option(["--lang"], type=click.Choice(LANGUAGES), help="The language.", **quiet),
        click.Option(
            ["--plugins-dir"],
            metavar="FOLDER",
            multiple=True,
            help="Also load the house rules in this folder.",
            **quiet,
        ),
    ]


class Command(click.Command):
    def __init__(self, *args: Any, example: str = "", **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.example = example
        self.params += shared_options()
        self.labels: dict[str, Text] = {}
        """Help for options, by name, that is not a plain string."""

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for paragraph in inspect.cleandoc(self.help or "").split("\n\n"):
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(app_of(ctx).say(first_paragraph(paragraph)))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        say, rows = app_of(ctx).say, []
        for param in self.get_params(ctx):
            if isinstance(param, click.Option):
                translated = copy.copy(param)
                translated.help = say(self.labels.get(param.name or "", param.help or ""))
                rows.append(translated.get_help_record(ctx))
        with formatter.section(say(Text("Options"))):
            formatter.write_dl([row for row in rows if row])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.example:
            with formatter.section(app_of(ctx).say(Text("Example"))):
                formatter.write_text(f"convalesce {self.example}")


class Group(Command, click.Group):
    command_class = Command

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        self.format_commands(ctx, formatter)

    def sections(self, ctx: click.Context) -> list[tuple[Text | str, list[str]]]:
        return [(Text("Commands"), self.list_commands(ctx))]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        say = app_of(ctx).say
        for title, names in self.sections(ctx):
            commands = {name: self.get_command(ctx, name) for name in names}
            if rows := [(n, say(first_paragraph(c.help))) for n, c in commands.items() if c]:
                with formatter.section(say(title)):
                    formatter.write_dl(rows)


def command(name: str, *, example: str = "") -> Callable[[Callable[..., None]], Command]:
    """Make a command of a function whose first argument is the `App`."""
    return lambda function: click.command(name, Command, example=example)(click.pass_obj(function))


def group(name: str, **settings: Any) -> Callable[[Callable[..., None]], Group]:
    """The same for a command that has subcommands; give them to its `add_command`."""
    return lambda function: click.command(name, Group, **settings)(click.pass_obj(function))
