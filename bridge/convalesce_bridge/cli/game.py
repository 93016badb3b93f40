"""A click command for each command that the core or a plugin declares."""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping
from typing import Any

import click

from convalesce import Text
from convalesce.campaign import (
    Field,
    Invalid,
    Json,
    catalogue,
    declaration_of,
    extended_command,
    find_added_field,
    first_paragraph,
)
from convalesce_bridge.terminal import spellings
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import Command, app_of
from convalesce_bridge.terminal.printing import print_receipt
from convalesce_bridge.terminal.progress import skip_progress

_METAVARS = {
    "number": "N",
    "duration": "DURATION",
    "dice": "DICE",
    "amount": "AMOUNT",
    "character": "NAME",
}


class GameCommand(Command):
    def __init__(self, app: App, name: str) -> None:
        campaign = app.campaign_if_any
        owner, cls = app.rules.commands[name]
        self._fields = campaign.fields(name) if campaign else app.rules.all_fields(name)
        # Corrections are typed as FACT=VALUE, so that they read as the facts that `show` prints.
        self._assigns = name == "set"
        drawn = [field for _, field in self._fields if field.required or not self._assigns]
        params = [
            *map(_parameter, drawn),
            *([] if self._assigns else _fields_that_are_off(app, name)),
        ]
        if any(field.kind == "characters" for field in drawn):
            params.append(click.Option(["--party"], is_flag=True, help="Every player character."))
        if catalogue.takes_each(app.rules, name):
            params.append(click.Option(["--each"], is_flag=True, help="Roll for each character."))
        params += [
            click.Option(
                ["--dice"], metavar="FACES", help="Faces rolled at the table, such as 12,2."
            ),
            click.Option(["--full"], is_flag=True, help="Print a long skip's whole log."),
            click.Option(
                ["--trace"], is_flag=True, help="Show each hook call and what it changed."
            ),
        ]
        summary = app.say.by(owner)(first_paragraph(cls.__doc__))
        details = inspect.cleandoc(cls.__doc__ or "").split("\n\n")[1:]
        help_ = "\n\n".join([summary, *details])
        super().__init__(name, params=params, help=help_, example=declaration_of(cls).example)
        labels = {field.name: app.say.by(plugin)(field.label) for plugin, field in self._fields}
        self.labels = {_variable(field): labels[field.name] for field in drawn}
        assigned = [field for _, field in self._fields if field not in drawn]
        self.facts = [(f"{field.name}={_metavar(field)}", labels[field.name]) for field in assigned]
        self.is_usable = catalogue.is_usable(self._fields)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A negative amount deserves a word about amounts, not about options.
        ctx.ignore_unknown_options = any(re.match(r"-[0-9]", word) for word in args)
        if any(field.kind == "duration" for _, field in self._fields):
            args = spellings.join_durations(args)
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return super().collect_usage_pieces(ctx) + ["FACT=VALUE..."] * self._assigns

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        say = app_of(ctx).say
        if self.facts:
            with formatter.section(say(Text("Facts"))):
                formatter.write_dl(self.facts)
        super().format_epilog(ctx, formatter)

    def invoke(self, ctx: click.Context) -> None:
        app, typed = app_of(ctx), ctx.params
        args: dict[str, Json] = {word: True for word in ("party", "each") if typed.get(word)}
        for plugin, field in self._fields:
            name, words = field.name, typed.get(_variable(field))
            if field.kind == "characters":
                args |= self._characters(app, name, words or ())
                if field.required and args.keys().isdisjoint({name, "party"}):
                    ctx.fail(app.say(Text("A name or a value is missing.")))
            elif words is not None:
                args[name] = (
                    words
                    if isinstance(words, bool)
                    else spellings.value(app.say.by(plugin), field, words)
                )
        if typed["dice"] is not None:
            args["dice"] = _faces(typed["dice"])
        play(app, self.name or "", args, full=typed["full"], trace=typed["trace"])

    def _characters(self, app: App, name: str, words: tuple[str, ...]) -> dict[str, Json]:
        assignments = [word for word in words if self._assigns and "=" in word]
        names = [word for word in words if word not in assignments]
        args: dict[str, Json] = {name: spellings.join_names(app, names)} if names else {}
        for assignment in assignments:
            fact, _, value = assignment.partition("=")
            if found := spellings.field_named(app.say, self._fields, fact):
                plugin, field = found
                args[field.name] = spellings.fact(app.say.by(plugin), field, value)
            else:
                args[fact.strip().replace("-", "_")] = value
        return args


def play(
    app: App, name: str, args: Mapping[str, Json], *, full: bool = False, trace: bool = False
) -> None:
    """Give a command, and print what came of it."""
    if trace:
        from convalesce_bridge.cli.tracing import tracing

        app.resources.enter_context(tracing(app.say))
    with skip_progress(app) as watcher:
        receipt = app.campaign.run(name, args, watcher=watcher)
    print_receipt(app, receipt, full=full, account=name == "downtime")


def _variable(field: Field) -> str:
    return f"field_{field.name.lower()}"


def _metavar(field: Field) -> str:
    choices = ("true", "false") if field.kind == "switch" else field.choices
    return "|".join(choices) or _METAVARS.get(field.kind, "TEXT")


def _parameter(field: Field) -> click.Parameter:
    variable, flag = _variable(field), "--" + field.name.replace("_", "-")
    if field.kind == "characters":
        return click.Argument([variable], nargs=-1, metavar="NAME[,NAME...]")
    if field.positional:
        plain = field.name.upper() if field.kind in ("text", "number") else _metavar(field)
        return click.Argument(
            [variable], metavar=plain if field.required else f"[{plain}]", required=field.required
        )
    settings: dict[str, Any] = {"required": True} if field.required else {"default": None}
    if field.kind == "switch":
        return click.Option([variable, f"{flag}/--no-{flag[2:]}"], **settings)
    return click.Option([variable, flag], metavar=_metavar(field), **settings)


def _fields_that_are_off(app: App, command: str) -> list[click.Parameter]:
    """Flags that the help does not show, and that say which plugin they need."""

    def refuse(ctx: click.Context, flag: click.Parameter, value: object) -> None:
        if value is not None:
            find_added_field(app.installed, app.rules, command, flag.name or "")

    known = {field.name for _, field in app.rules.all_fields(command)}
    return [
        click.Option(
            [name, f"--{name.replace('_', '-')}", f"--no-{name.replace('_', '-')}"],
            is_flag=False,
            flag_value="",
            hidden=True,
            expose_value=False,
            callback=refuse,
        )
        for name in dict.fromkeys(app.installed.field_names(extended_command(command)))
        if name not in known
    ]


def _faces(words: str) -> Json:
    faces = re.split(r"[\s,;]+", words.strip())
    if not all(re.fullmatch(r"-?[0-9]{1,9}", face) for face in faces):
        raise Invalid(Text("dice: expected a list of whole numbers, such as 12,2."))
    return [int(face) for face in faces]
