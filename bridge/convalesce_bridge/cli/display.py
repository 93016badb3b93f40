"""The party table and the log."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping

import click
from rich.columns import Columns
from rich.table import Table
from rich.text import Text as Styled

from convalesce import Text
from convalesce.api import limits
from convalesce.api.fields import Json, spell_value
from convalesce.api.letters import printable
from convalesce.api.time import MINUTE
from convalesce.views.viewer import GM
from convalesce_bridge.session.catalogue import offered_fields
from convalesce_bridge.session.view import view_of
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command
from convalesce_bridge.terminal.printing import print_log, print_questions
from convalesce_bridge.terminal.tables import console, plain_table

_TONES = {"info": "cyan", "warning": "yellow", "danger": "bold red"}
_BAR_WIDTH = 10
_LONGEST_FIGHT = 100


@command("show", example="show Ana")
@click.argument("name", required=False, metavar="[NAME]")
def show(app: App, name: str | None) -> None:
    """Show the party, or one character in full."""
    campaign, say = app.campaign, app.say
    only = None if name is None else [campaign.find(name)]
    shown = view_of(campaign).show(GM, app.language if app.as_json else app.dialect, only)
    if app.as_json:
        click.echo(json.dumps(shown))
        return
    clock = shown["clock"][0].upper() + shown["clock"][1:]
    click.secho(
        say(Text("{clock}, in combat", clock=clock)) if shown["combat"] else clock, bold=True
    )
    if table := shown["table"]:
        _print_table_card(table)
    if not shown["characters"]:
        click.echo(say(Text("No one is here yet. Add someone with: convalesce add")))
        return
    out = console()
    out.print(_party(app, shown, ascii_only=out.options.ascii_only))
    if name is not None:
        _tell_in_full(app, shown["characters"][0])
    cards = [*filter(None, [table]), *shown["characters"]]
    for fault in dict.fromkeys(fault for card in cards for fault in card["faults"]):
        click.secho(fault, err=True, fg="yellow")
    if (skip := shown["skip"]) and skip["orders"]:
        until = Text.moment(shown["time"] + skip["remaining"])
        orders = [order["text"] for order in skip["orders"]]
        click.echo(say(Text("Orders until {when}: {values}.", when=until, values=orders)))
    if skip and skip["state"] == "halted":
        for reason in skip["reasons"]:
            click.secho(f"{reason['name']}  {reason['text']}".strip(), fg="yellow")
        click.secho(
            say(Text("Halted with {left} left; “resume” finishes it.", left=skip["left"])),
            fg="yellow",
        )
    print_questions(app, shown["questions"])


def _print_table_card(card: Json) -> None:
    """What plugins keep for the table as a whole, on one line."""
    parts = [
        f"{fact['label']} {spell_value(card['facts'][fact['name']])}" for fact in card["details"]
    ]
    for bar in card["bars"]:
        parts.append(
            f"{bar['label']} {bar['value']}" + f"/{bar['maximum']}" * (bar["maximum"] is not None)
        )
    parts += [badge["label"] for badge in card["badges"]]
    parts += [f"{due['why']} ({due['when']})" for due in card["due"]]
    if parts:
        click.echo(printable(", ".join(parts)))


def _party(app: App, shown: Json, *, ascii_only: bool) -> Table:
    cards = shown["characters"]
    table = plain_table(app, Text("Name"), Text("Bars"), Text("State"), Text("Due next"))
    table.columns[1].no_wrap = True
    width = max((len(bar["label"]) for card in cards for bar in card["bars"]), default=0)
    for card in cards:
        name = Styled(card["name"], "bold")
        if card["facts"]["npc"]:
            name.append("\n" + app.say(Text("NPC")), "dim not bold")
        bars = [_bar(bar, width, ascii_only=ascii_only) for bar in card["bars"]]
        badges = [Styled(badge["label"], _TONES.get(badge["tone"], "")) for badge in card["badges"]]
        dues = [
            Styled.assemble(due["why"], (f" ({_when(app, due, shown)})", "dim"))
            for due in card["due"]
        ]
        table.add_row(name, *(Styled("\n").join(lines) for lines in (bars, badges, dues)))
        table.add_row()
    return table


def _when(app: App, due: Json, shown: Json) -> str:
    """What comes within moments is told in turns, as times are told to the minute."""
    left = due["at"] - shown["time"]
    turns = math.ceil(left / shown["turn"])
    if shown["combat"] and 0 < turns <= _LONGEST_FIGHT:
        return app.say(Text("in {count} round", "in {count} rounds", count=turns))
    if 0 < left < MINUTE:
        return app.say(Text("in {count} turn", "in {count} turns", count=turns))
    return str(due["when"])


def _bar(bar: Json, label_width: int, *, ascii_only: bool) -> Styled:
    value, maximum = bar["value"], bar["maximum"]
    line = Styled(bar["label"].ljust(label_width + 1))
    full, empty, blank = "#-." if ascii_only else "█░·"
    share = min(1, max(0, value / maximum)) if maximum else 0
    colour = ("green" if share > 0.5 else "red") if bar["vital"] else "magenta"
    if bar["boxes"]:
        marks = "".join(item["mark"] or blank for item in bar["boxes"])
        line.append(f"[{marks}]".ljust(_BAR_WIDTH) + " ", colour)
    elif maximum:
        filled = max(round(share * _BAR_WIDTH), value > 0)
        line.append(full * filled + empty * (_BAR_WIDTH - filled) + " ", colour)
    return line.append(f"{value}" if maximum is None else f"{value}/{maximum}")


def _tell_in_full(app: App, card: Json) -> None:
    cast = app.campaign.characters
    orders = {
        name: getattr(cast.get(value["id"]), "name", None) if isinstance(value, dict) else value
        for name, value in card["orders"].items()
    }
    for title, values in (Text("Facts"), card["facts"]), (Text("Care orders"), orders):
        if values:
            click.secho(app.say(title), bold=True)
            if app.language == "en":
                console().print(printable("  ".join(_as_typed(values))))
            else:  # Labels hold spaces, at which a line must not break.
                console().print(Columns(map(Styled, _labelled(app, card, values)), padding=(0, 3)))


def _as_typed(values: Mapping[str, Json]) -> list[str]:
    return [f"{name}={spell_value(value)}" for name, value in values.items()]


def _labelled(app: App, card: Json, values: Mapping[str, Json]) -> list[str]:
    """The names are English, so other readers get the labels, which `set` takes too."""
    declared = [
        *offered_fields(app.campaign.sandbox().table, "set"),
        *offered_fields(app.campaign.sandbox().table, "care"),
    ]
    fields = {field.name: (plugin, field) for plugin, field in declared}
    labels = {detail["name"]: detail["label"] for detail in card["details"]}
    told, omitted = [], view_of(app.campaign).description(card["id"]).omitted
    for name, value in values.items():
        if name in omitted:
            continue
        if name in fields and not isinstance(value, list):
            plugin, field = fields[name]
            told.append(app.say.by(plugin)(field.tell(value)))
        elif name in labels and value not in (None, []):
            shown = {True: Text("yes"), False: Text("no")}[value] if type(value) is bool else value
            told.append(app.say(Text("{label} = {value}", label=labels[name], value=shown)))
    return told


@command("log", example="log Ana --last 50")
@click.argument("name", required=False, metavar="[NAME]")
@click.option(
    "--last",
    "-n",
    type=click.IntRange(1, limits.NUMBER),
    default=100,
    metavar="N",
    help="How many entries to show.",
)
def log(app: App, name: str | None, last: int) -> None:
    """Show what has happened, with every die and reason."""
    campaign = app.campaign
    character = None if name is None else campaign.find(name)
    entries = view_of(campaign).recent_log(GM, app.dialect, last, character)
    if app.as_json or not entries:
        app.tell(Text("Nothing has happened yet."), {"log": entries})
    else:
        print_log(entries, dated=True, reasons=True)
