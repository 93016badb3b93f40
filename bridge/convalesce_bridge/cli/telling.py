"""Printing what happened. It needs no rich, which would double a command's start-up time."""

from __future__ import annotations

import itertools
import json
from collections.abc import Sequence

import click

from convalesce.api.fields import Json
from convalesce.api.names import printable
from convalesce.api.text import Text
from convalesce.host.campaign import Outcome
from convalesce.host.viewer import GM
from convalesce_bridge.cli.app import App

_LONG_LOG = 16


def tell_outcome(app: App, outcome: Outcome, *, full: bool = False, account: bool = False) -> None:
    campaign, say, change = app.campaign, app.say, outcome.change
    reply = campaign.reply(outcome, GM, app.language)
    overview = campaign.scene().show(GM, app.language, only=())
    if app.as_json:
        click.echo(json.dumps(reply | {"questions": overview["questions"]}))
        return
    moved = change is not None and change.before.time != change.after.time
    if "summary" in reply and not full and (account or len(reply["log"]) > _LONG_LOG):
        for summary in reply["summary"]:
            click.secho(summary["name"], bold=True)
            click.echo("".join(f"  {line}\n" for line in summary["lines"]), nl=False)
        tell_log([entry for entry in reply["log"] if entry["tag"] == "halt"], dated=False)
    else:
        tell_log(reply["log"], dated=moved and change is not None and change.step.kind == "command")
    if moved:
        click.secho(say(Text("It is {when}.", when=overview["clock"])), dim=True)
    elif not reply["log"] and not overview["questions"]:
        click.echo(say(Text("Done.") if change else Text("Nothing changed.")))
    tell_questions(app, overview["questions"])


def tell_log(entries: Sequence[Json], *, dated: bool) -> None:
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
    return text + "".join(f" ({dice}: {faces})" for dice, faces in rolls if faces not in text)


def tell_questions(app: App, questions: Sequence[Json]) -> None:
    for question in questions:
        click.secho(f"? {question['text']}", fg="cyan")
    if questions:
        name = questions[0]["name"]
        hint = Text(
            "Answer with: convalesce answer {name} --dice FACES, or --auto",
            name=name if name.isalnum() else f'"{name}"',
        )
        click.secho(app.say(hint), dim=True)
