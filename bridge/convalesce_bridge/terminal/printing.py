"""Printing what happened. It needs no rich, which would double a command's start-up time."""

from __future__ import annotations

import itertools
import json
from collections import Counter
from collections.abc import Iterable, Sequence

import click

from convalesce import Text
from convalesce.api import known_names
from convalesce.api.fields import Json
from convalesce.api.letters import printable
from convalesce.api.time import MINUTE
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Receipt
from convalesce_bridge.campaign.history import finished_skip
from convalesce_bridge.session.view import reply_of, view_of
from convalesce_bridge.terminal.app import App

_LONG_LOG = 16


def print_receipt(app: App, receipt: Receipt, *, full: bool = False, account: bool = False) -> None:
    """With `account`, a skip is summed up even if its log is short."""
    campaign, say, saved = app.campaign, app.say, receipt.saved
    reply = reply_of(campaign, receipt, GM, app.dialect)
    overview = view_of(campaign).show(GM, app.dialect, only=())
    if app.as_json:
        click.echo(json.dumps(reply | {"questions": overview["questions"]}))
        return
    moved = saved.after.world.time - saved.before.world.time if saved else 0
    finished = saved and finished_skip(saved)
    account = account or bool(finished and finished.kind == "downtime")
    if "summary" in reply and not full and (account or len(reply["log"]) > _LONG_LOG):
        _print_summary(reply, overview["skip"], overview["time"])
    else:
        dated = moved >= MINUTE and saved is not None and saved.step.kind == "command"
        print_log(reply["log"], dated=dated, reasons=full)
    if moved:
        click.secho(say(Text("It is {when}.", when=overview["clock"])), dim=True)
    elif not reply["log"] and not overview["questions"]:
        click.echo(say(Text("Done.") if saved else Text("Nothing changed.")))
    print_questions(app, overview["questions"])


def _print_summary(reply: Json, skip: Json, now: int) -> None:
    """Of the log, it keeps the orders and whatever halted the skip."""
    reasons = [reason["text"] for reason in skip["reasons"]] if skip else []
    kept = [
        entry
        for entry in reply["log"]
        if entry["tag"] in (known_names.ORDERS, known_names.HALT)
        or (entry["text"] in reasons and entry["weight"] != "milestone")
    ]
    print_log([entry for entry in kept if entry["time"] < now], dated=False)
    for summary in reply["summary"]:
        click.secho(summary["name"], bold=True)
        click.echo("".join(f"  {line}\n" for line in summary["lines"]), nl=False)
    print_log([entry for entry in kept if entry["time"] == now], dated=False)


def print_log(entries: Sequence[Json], *, dated: bool, reasons: bool = False) -> None:
    """With `reasons`, each of the table's rulings is told under the first line that it decided."""
    told: set[str] = set()
    for when, simultaneous in itertools.groupby(entries, lambda entry: entry["when"]):
        if dated:
            click.secho(when[0].upper() + when[1:], dim=True)
        for line in _lines(simultaneous):
            name = line[0]["name"]
            lead = click.style(printable(name), bold=True) + "  " if name else ""
            click.echo("  " * dated + lead + " ".join(map(_styled, line)))
            for reason in (each for entry in line for each in entry["reasons"] if reasons):
                if reason not in told:
                    told.add(reason)
                    click.secho("  " * dated + "  " + reason, dim=True)


def _lines(entries: Iterable[Json]) -> list[list[Json]]:
    """One for each roll or command, with what it brought on that character."""
    lines: list[list[Json]] = []
    for entry in entries:
        follows = (
            lines and entry["name"] and entry["tag"] not in (known_names.ROLL, known_names.HALT)
        )
        if follows and all(entry[key] == lines[-1][-1][key] for key in ("name", "revision")):
            lines[-1].append(entry)
        else:
            lines.append([entry])
    return lines


def _styled(entry: Json) -> str:
    notable = entry["weight"] == "milestone" or entry["tag"] == known_names.HALT
    return click.style(entry["text"], fg="yellow") if notable else str(entry["text"])


def print_questions(app: App, questions: Sequence[Json]) -> None:
    """One who is asked several things gets each with its id."""
    asked = Counter(question["character"] for question in questions)
    for question in questions:
        own_id = f" [--question {printable(question['id'])}]" * (asked[question["character"]] > 1)
        for line in question["so_far"]:
            click.secho(f"  {line}", dim=True)
        click.secho(f"? {question['text']}{own_id}", fg="cyan")
    if questions:
        click.secho(app.say(_how_to_answer(questions[0])), dim=True)


def _how_to_answer(question: Json) -> Text:
    name = question["name"] if question["name"].isalnum() else f'"{question["name"]}"'
    if question["kind"] == "dice":
        return Text("Answer with: convalesce answer {name} --dice FACES, or --auto", name=name)
    words = "|".join(choice["value"] for choice in question["choices"])
    typed = f"{name} " * bool(question["character"]) + (
        f"--choice {words}" if words else "--number N"
    )
    return Text("Answer with: convalesce answer {words}, or --auto", words=typed)
