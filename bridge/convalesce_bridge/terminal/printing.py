"""Printing what happened. It needs no rich, which would double a command's start-up time."""

from __future__ import annotations

import itertools
import json
from collections import Counter
from collections.abc import Sequence

import click

from convalesce import Text
from convalesce.campaign import GM, Json, Receipt, finished_skip, printable
from convalesce_bridge.terminal.app import App

_LONG_LOG = 16


def print_receipt(app: App, receipt: Receipt, *, full: bool = False, account: bool = False) -> None:
    """With `account`, a skip is summed up even if its log is short."""
    campaign, say, saved = app.campaign, app.say, receipt.saved
    reply = campaign.reply(receipt, GM, app.language)
    overview = campaign.view().show(GM, app.language, only=())
    if app.as_json:
        click.echo(json.dumps(reply | {"questions": overview["questions"]}))
        return
    moved = saved is not None and saved.before.world.time != saved.after.world.time
    finished = saved and finished_skip(saved)
    account = account or bool(finished and finished.kind == "downtime")
    if "summary" in reply and not full and (account or len(reply["log"]) > _LONG_LOG):
        print_log([entry for entry in reply["log"] if entry["tag"] == "orders"], dated=False)
        for summary in reply["summary"]:
            click.secho(summary["name"], bold=True)
            click.echo("".join(f"  {line}\n" for line in summary["lines"]), nl=False)
        print_log([entry for entry in reply["log"] if entry["tag"] == "halt"], dated=False)
    else:
        print_log(reply["log"], dated=moved and saved is not None and saved.step.kind == "command")
    if moved:
        click.secho(say(Text("It is {when}.", when=overview["clock"])), dim=True)
    elif not reply["log"] and not overview["questions"]:
        click.echo(say(Text("Done.") if saved else Text("Nothing changed.")))
    print_questions(app, overview["questions"])


def print_log(entries: Sequence[Json], *, dated: bool) -> None:
    """One line for each roll and what it brought."""
    for when, simultaneous in itertools.groupby(entries, lambda entry: entry["when"]):
        if dated:
            click.secho(when[0].upper() + when[1:], dim=True)
        for name, run in itertools.groupby(simultaneous, lambda entry: entry["name"]):
            lines: list[list[str]] = []
            for entry in run:
                if not lines or not name or entry["tag"] in ("roll", "halt"):
                    lines.append([])
                notable = entry["weight"] == "milestone" or entry["tag"] == "halt"
                text = _with_dice(entry)
                lines[-1].append(click.style(text, fg="yellow") if notable else text)
            lead = "  " * dated + (click.style(printable(name), bold=True) + "  " if name else "")
            click.echo("".join(f"{lead}{' '.join(line)}\n" for line in lines), nl=False)


def _with_dice(entry: Json) -> str:
    """The entry's text, and any faces that its rule did not spell out."""
    text: str = entry["text"]
    rolls = [(roll["dice"], ", ".join(map(str, roll["faces"]))) for roll in entry["dice"]]
    untold = [
        f" ({dice}: {faces})"
        for dice, faces in rolls
        if not (faces in text and (entry["tag"] == "roll" or dice in text))
    ]
    return text + "".join(untold)


def print_questions(app: App, questions: Sequence[Json]) -> None:
    """One who is asked several things gets each with its id."""
    asked = Counter(question["character"] for question in questions)
    for question in questions:
        own_id = f" [--question {printable(question['id'])}]" * (asked[question["character"]] > 1)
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
