"""`convalesce discord`."""

import asyncio

import click

from convalesce import Text
from convalesce_bridge.tabletops.discord.channel import Discord
from convalesce_bridge.tabletops.sync.connection import Connection
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command, group


@group("discord", example="discord connect URL")
def discord(app: App) -> None:
    """Post the public log to a Discord channel."""


@command("connect", example="discord connect URL")
@click.argument("url")
def connect(app: App, url: str) -> None:
    """Post to this webhook. Its address is kept on this computer, and never in the campaign."""
    campaign = app.campaign
    address, told = asyncio.run(Discord().sign_in({"address": url}))
    Connection.make(campaign, Discord.name, address)
    app.tell_done(told)


@command("recap", example='discord recap --since "day 15"')
@click.option("--since", metavar="WHEN", help="A day, a date, or a duration back from now.")
def recap(app: App, since: str | None) -> None:
    """Post the recap that every player may read."""
    Discord().post_recap(app.campaign, since)
    app.tell_done(Text("The recap is posted."))


@command("disconnect", example="discord disconnect")
def disconnect(app: App) -> None:
    """Forget the webhook."""
    Connection.of(app.campaign, Discord.name).remove(app.campaign)
    app.tell_done(Text("Disconnected."))


for _subcommand in connect, recap, disconnect:
    discord.add_command(_subcommand)
