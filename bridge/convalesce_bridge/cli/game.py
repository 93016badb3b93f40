"""A click command for each command that the core or a plugin declares."""

from __future__ import annotations

import inspect
import itertools
import re
from collections.abc import Mapping
from typing import Any

import click

from convalesce import Preset, Refused, Text
from convalesce.api.declarations import declaration_of
from convalesce.api.errors import Invalid
from convalesce.api.fields import Field, Json
from convalesce.engine.arguments import aliases_of, takes_each
from convalesce.engine.calls import find_added_field
from convalesce.registry.loading import first_paragraph
from convalesce.registry.names import extended_command
from convalesce.state.records import Roster
from convalesce_bridge.language.typed import from_words
from convalesce_bridge.session import catalogue
from convalesce_bridge.session.catalogue import offered_fields
from convalesce_bridge.terminal import spellings, unquoted
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import Command, app_of
from convalesce_bridge.terminal.printing import print_receipt
from convalesce_bridge.terminal.progress import skip_progress

_METAVARS = {
    "number": "N",
    "amount": "AMOUNT",
    "duration": unquoted.DURATION,
    "time": "HH:MM",
    "dice": "DICE",
    "character": "NAME",
}


class GameCommand(Command):
    def __init__(self, app: App, name: str) -> None:
        campaign = app.campaign_if_any
        owner, cls = app.rules.commands[name]
        declared = (
            offered_fields(campaign.sandbox().table, name)
            if campaign
            else app.rules.all_fields(name)
        )
        self._needed = [_variable(field) for _, field in declared if field.required]
        self._fields = catalogue.with_until(app.rules, name, declared)
        self._shown = (
            catalogue.shown_fields(campaign.sandbox().table, self._fields)
            if campaign
            else self._fields
        )
        # Corrections are typed as FACT=VALUE, so that they read as the facts that `show` prints.
        self._assigns = name == "set"
        self._typed: list[str] = []
        summary = app.say.by(owner)(first_paragraph(cls.__doc__))
        details = inspect.cleandoc(cls.__doc__ or "").split("\n\n")[1:]
        super().__init__(
            name,
            params=self._parameters(app, name),
            help="\n\n".join([summary, *details]),
            example=declaration_of(cls).example,
        )
        self.labels = {
            _variable(field): app.say.by(plugin)(field.label) for plugin, field in self._fields
        }
        self.is_listed = catalogue.is_usable(self._fields) and not declaration_of(cls).hidden

    def _parameters(self, app: App, name: str) -> list[click.Parameter]:
        aliases, shown = aliases_of(app.rules, name), {f.name: f for _, f in self._shown}
        drawn = [field for _, field in self._fields if field.required or not self._assigns]
        params = [
            _parameter(
                shown.get(field.name, field),
                [alias for alias, meant in aliases.items() if meant == field.name],
                hidden=field.name not in shown,
            )
            for field in drawn
        ]
        if any(field.kind == "characters" for field in drawn):
            params.append(click.Option(["--party"], is_flag=True, help="Every player character."))
        if takes_each(app.rules, name):
            params.append(click.Option(["--each"], is_flag=True, help="Roll for each character."))
        return [
            *params,
            click.Option(
                ["--dice"], metavar=unquoted.FACES, help="Faces rolled at the table, such as 12,2."
            ),
            click.Option(["--full"], is_flag=True, help="Print a long skip's whole log."),
            click.Option(
                ["--trace"], is_flag=True, help="Show each hook call and what it changed."
            ),
        ]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        app, self._typed = app_of(ctx), list(args)
        flags = {
            flag for param in self.get_params(ctx) for flag in param.opts + param.secondary_opts
        }
        self._refuse_repeats(args)
        if self.name in ("add", "set"):
            args = _with_gauges_joined(args)
        if self._assigns:
            args = spellings.assignments(args, lambda word: self._is_fact(app, word))
        # A negative amount deserves a word about amounts, not about options.
        ctx.ignore_unknown_options = any(re.match(r"-[0-9]", word) for word in args) and all(
            word.partition("=")[0] in flags for word in args if word.startswith("--")
        )
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            self._refuse_if_off(app, error.option_name)
            raise
        except click.UsageError:
            self._refuse_value_of_switch()
            raise

    def _refuse_repeats(self, args: list[str]) -> None:
        """click would keep the last value, and say nothing of the others."""
        given = [word.partition("=")[0] for word in args]
        for param in self.params:
            valued = isinstance(param, click.Option) and param.expose_value and not param.is_flag
            if valued and sum(map(given.count, param.opts)) > 1:
                raise Invalid(Text("{name} is given twice.", name=param.opts[0]))

    def _is_fact(self, app: App, word: str) -> bool:
        found = spellings.field_named(app, self._fields, word)
        return bool(found and not found[1].required and not app.campaign.characters.id_named(word))

    def _refuse_if_off(self, app: App, flag: str) -> None:
        """Say which plugin a flag needs. It imports them all, so it waits until one is unknown."""
        name, command = flag.removeprefix("--").replace("-", "_"), self.name or ""
        known = app.installed.field_names(extended_command(command))
        for field in {name, name.removeprefix("no_")}.intersection(known):
            find_added_field(app.installed, app.rules, command, field)

    def _refuse_value_of_switch(self) -> None:
        """Once a word is left over, `--soak 2` is the likely cause."""
        fields = {_flag(field.name): field for _, field in self._fields}
        for flag, word in itertools.pairwise(self._typed):
            field = fields.get(flag)
            if (
                field
                and field.kind == "switch"
                and (word.isdigit() or from_words(field, word) != word)
            ):
                reason = Text(
                    "{flag} takes no value, so {value} is left over.", flag=flag, value=word
                )
                for other in (name for name in fields if name.startswith(flag) and name != flag):
                    reason = Text(
                        "{problem} Did you mean {name}?", problem=reason, name=f"{other} {word}"
                    )
                raise Invalid(reason)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return super().collect_usage_pieces(ctx) + ["FACT=VALUE..."] * self._assigns

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self._assigns:
            facts = [field for _, field in self._shown if not field.required]
            with formatter.section(app_of(ctx).say(Text("Facts"))):
                formatter.write_dl(
                    [
                        (f"{fact.name}={_metavar(fact)}", self.labels[_variable(fact)])
                        for fact in facts
                    ]
                )
        super().format_epilog(ctx, formatter)

    def invoke(self, ctx: click.Context) -> None:
        app, typed = app_of(ctx), ctx.params
        for param in () if typed.get("field_until") else self.params:
            if param.name in self._needed and typed[param.name] is None:
                raise click.MissingParameter(ctx=ctx, param=param)
        self._give_last_name_back(app, typed)
        args: dict[str, Json] = {word: True for word in ("party", "each") if typed.get(word)}
        for plugin, field in self._fields:
            name, words = field.name, typed.get(_variable(field))
            if field.kind == "characters":
                args |= self._characters(app, name, words or ())
                if field.required and args.keys().isdisjoint({name, "party"}):
                    ctx.fail(app.say(Text("A name or a value is missing.")))
            elif words is not None:
                plain = isinstance(words, bool)
                args[name] = words if plain else spellings.value(app, plugin, field, words)
        if self.name == "answer" and "choice" in args:
            args["choice"] = spellings.choice_asked(app, args["choice"])
        self._refuse_hidden(app, args)
        if typed["dice"] is not None:
            args["dice"] = _faces(typed["dice"])
        play(app, self.name or "", args, full=typed["full"], trace=typed["trace"])

    def _give_last_name_back(self, app: App, typed: dict[str, Any]) -> None:
        """click gives the last word to an optional number, even if it belongs to the names."""
        fields = [field for _, field in self._fields if field.positional]
        if [field.kind for field in fields] != ["characters", "number"] or fields[1].required:
            return
        names, number = map(_variable, fields)
        if (word := typed[number]) is None or from_words(fields[1], word) is None:
            return
        before, named = (
            (typed[names] or ("",))[-1].rpartition(",")[2],
            app.campaign.characters.id_named,
        )
        ends_a_name = named(f"{before} {word}") and not named(before)
        if ends_a_name or not re.match(r"[0-9(+-]|d[0-9%]", word.lower()):
            typed[names], typed[number] = (*(typed[names] or ()), word), None

    def _refuse_hidden(self, app: App, args: Mapping[str, Json]) -> None:
        """What the game does without may matter again once the table has changed its rules."""
        world = app.campaign.world
        preset = app.installed.preset_named(world.preset)
        hidden = [name for name in args if preset and name in preset.omits]
        if preset and hidden and _has_only_rules_of(app, preset):
            reason = Text(
                "The game {preset} does without {field}. Leave it out.",
                preset=preset.name,
                field=hidden[0] if self._assigns else _flag(hidden[0]),
            )
            raise Refused(reason, field=hidden[0])

    def _refuse_stray_words(self, characters: Roster, names: list[str]) -> None:
        """A word that is no whole name may belong to what comes after the names."""
        partial = [word for word in names if not characters.id_named(word)]
        if any(word.isdigit() for word in partial):
            self._refuse_value_of_switch()
        takes_text = any(field.kind == "text" and field.positional for _, field in self._fields)
        for before, word in itertools.pairwise(self._typed):
            if before in partial and (found := characters.id_named(f"{before} {word}")):
                name = characters[found].name
                raise Invalid(
                    Text("{name} is a name, so something is missing after it.", name=name)
                )
            if takes_text and word in partial and word != names[0] and not before.endswith(","):
                raise Invalid(
                    Text(
                        "“{word}” could be a name or part of the text. "
                        "Join names with commas, and put a text of several words in quotes.",
                        word=word,
                    )
                )

    def _characters(self, app: App, name: str, words: tuple[str, ...]) -> dict[str, Json]:
        assignments = [word for word in words if self._assigns and "=" in word]
        characters = app.campaign.characters
        names = unquoted.names_in([word for word in words if word not in assignments], characters)
        self._refuse_stray_words(characters, names)
        args: dict[str, Json] = {name: names} if names else {}
        for assignment in assignments:
            fact, value = spellings.assigned(app, self._fields, assignment)
            if fact in args:
                raise Invalid(Text("{name} is given twice.", name=fact))
            args[fact] = value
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


def _has_only_rules_of(app: App, preset: Preset) -> bool:
    world = app.campaign.world
    more_plugins = set(world.plugins) - app.installed.with_requirements(preset.plugins)
    dropped_options = any(pair not in world.options.items() for pair in preset.options.items())
    return not (more_plugins or dropped_options)


def _with_gauges_joined(words: list[str]) -> list[str]:
    """Make one word of `9 / 12`, wherever the shell split it."""
    joined = re.sub(r"(?<=[0-9])\0?/\0?(?=[0-9])", "/", "\0".join(words))
    return joined.split("\0") if words else []


def _variable(field: Field) -> str:
    return f"field_{field.name.lower()}"


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _metavar(field: Field) -> str:
    if field.name == "until" and field.kind == "text":
        return unquoted.WHEN
    choices = ("true", "false") if field.kind == "switch" else field.choices
    if field.kind == "choices":
        return f"{'|'.join(choices)},..."
    return "|".join(choices) or _METAVARS.get(field.kind, "TEXT")


def _parameter(field: Field, aliases: list[str], *, hidden: bool) -> click.Parameter:
    variable, flags = _variable(field), [_flag(name) for name in (field.name, *aliases)]
    if field.kind == "characters":
        return click.Argument([variable], nargs=-1, metavar="NAME[,NAME...]")
    if field.positional:
        plain = field.name.upper() if field.kind in ("text", "number") else _metavar(field)
        return click.Argument(
            [variable], metavar=plain if field.required else f"[{plain}]", required=field.required
        )
    settings: dict[str, Any] = {"required": True} if field.required else {"default": None}
    if field.kind == "switch":
        pairs = [f"{flag}/--no-{flag[2:]}" for flag in flags]
        return click.Option([variable, *pairs], hidden=hidden, **settings)
    return click.Option([variable, *flags], metavar=_metavar(field), hidden=hidden, **settings)


def _faces(words: str) -> Json:
    faces = re.split(r"[\s,;]+", words.strip())
    if not all(re.fullmatch(r"-?[0-9]{1,9}", face) for face in faces):
        raise Invalid(Text("dice: expected a list of whole numbers, such as 12,2."))
    return [int(face) for face in faces]
