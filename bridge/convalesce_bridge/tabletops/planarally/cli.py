"""`convalesce planarally`: joining a game, and the commands that every tabletop has."""

from __future__ import annotations

import asyncio
import os
import sys

import click

from convalesce import Refused, Text
from convalesce_bridge.tabletops.planarally.game import Invitation
from convalesce_bridge.tabletops.planarally.tabletop import (
    ACCOUNT,
    EXPOSED,
    PlanarAlly,
    account_name,
    load_libraries,
    spell_joining,
)
from convalesce_bridge.tabletops.sync.cli import SHARED_COMMANDS, choose_tabletop, connect_to
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command, group

PASSWORD_VARIABLE = "PLANARALLY_PASSWORD"


@group("planarally", example="planarally connect https://HOST/invite/CODE")
def planarally(app: App) -> None:
    """Keep a PlanarAlly game in sync."""
    choose_tabletop(PlanarAlly.name)


@command("connect", example="planarally connect https://HOST/invite/CODE")
@click.argument("link", metavar="INVITE-LINK")
@click.option(
    "--account",
    default=ACCOUNT,
    metavar="NAME",
    help="The bot's account, which is made if it does not exist.",
)
def connect(app: App, link: str, account: str) -> None:
    """Join a game as a bot, and remember it.

    The bot's password is asked for, or read from PLANARALLY_PASSWORD. It is never saved.
    """
    readings = Invitation.readings(link)
    account = account_name(account)
    app.campaign  # noqa: B018  # With no campaign, stop before making an account.
    load_libraries()
    from convalesce_bridge.tabletops.planarally.web import join, locate

    invitation = asyncio.run(locate(readings))
    if invitation.is_exposed:
        click.secho(app.say(EXPOSED), err=True, fg="yellow")
    game, registered = asyncio.run(join(invitation, account, _password(app, invitation, account)))
    told = spell_joining(game, registered=registered)
    connect_to(app, game.address(), told, game=game.name, account=account, registered=registered)


def _password(app: App, invitation: Invitation, account: str) -> str:
    if password := os.environ.get(PASSWORD_VARIABLE):
        return password
    if not sys.stdin.isatty():
        told = Text(
            "There is no terminal to ask for the bot's password. Put it in {variable}.",
            variable=PASSWORD_VARIABLE,
        )
        raise Refused(told)
    asked = Text(
        "Password for {account} on {server} (for a new account, choose one):",
        account=account,
        server=invitation.server,
    )
    return str(click.prompt(app.say(asked), hide_input=True, prompt_suffix=" ", err=True))


for _subcommand in connect, *SHARED_COMMANDS:
    planarally.add_command(_subcommand)
