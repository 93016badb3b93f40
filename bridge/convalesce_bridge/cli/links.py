"""Letting players in, and out."""

import click

from convalesce import Text
from convalesce.api.fields import Json
from convalesce.views.viewer import GM
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.session import invitations
from convalesce_bridge.session.tokens import AccessToken, Tokens
from convalesce_bridge.terminal.app import App
from convalesce_bridge.terminal.base import command

_SPECTATORS = Text("spectators")


@command("invite", example="invite Ana")
@click.argument("names", nargs=-1, metavar="[NAME[,NAME...]]")
@click.option(
    "--spectator", is_flag=True, help="A link that sees what is public, and can do nothing."
)
def invite(app: App, names: tuple[str, ...], spectator: bool) -> None:
    """Give the link for the player of these characters, or with no name list every link."""
    if not (names or spectator):
        _list_links(app)
        return
    invitation = _describe(
        app.campaign, invitations.invite(app.campaign, names, spectator=spectator)
    )
    whom = invitation["names"] or _SPECTATORS
    told = Text("The link for {names}: {link}", names=whom, link=invitation["page"])
    if not invitation["page"]:
        told = Text(
            "The token for {names}: {token}. Once you have served the campaign, this gives a link.",
            names=whom,
            token=invitation["token"],
        )
    app.tell_done(told, **invitation)


def _list_links(app: App) -> None:
    links = [_describe(app.campaign, token) for token in invitations.live(app.campaign)]
    if app.as_json or not links:
        told = Text("No player has a link. Make one with: convalesce invite NAME")
        app.tell_done(told, invitations=links)
        return
    for link in links:
        names = [
            Text("{name} (now an NPC)", name=name) if id_ in link["npcs"] else name
            for id_, name in zip(link["characters"], link["names"], strict=True)
        ]
        address = link["page"] or link["token"]
        told = Text(
            "Link {number}, for {names}: {link}",
            number=link["id"],
            names=names or _SPECTATORS,
            link=address,
        )
        click.echo(app.say(told))


@command("revoke", example="revoke Ana")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "--link",
    "links",
    type=int,
    multiple=True,
    metavar="N",
    help="Revoke this one link, by the number that “invite” lists.",
)
@click.option("--gm", is_flag=True, help="Replace the GM's own token.")
def revoke(app: App, names: tuple[str, ...], links: tuple[int, ...], gm: bool) -> None:
    """Revoke the links for these characters, and disconnect whoever uses them."""
    campaign = app.campaign
    count = invitations.revoke(campaign, names, links) if names or links or not gm else 0
    if not gm:
        told = Text("Revoked {count} link.", "Revoked {count} links.", count=count)
        app.tell_done(told, revoked=count)
        return
    Tokens(campaign).revoke([Tokens(campaign).issue(GM)])
    invitation = _describe(campaign, Tokens(campaign).issue(GM))
    told = Text("The GM's link is now {link}", link=invitation["page"] or invitation["token"])
    app.tell_done(told, revoked=count + 1, gm_token=invitation["token"])


def _describe(campaign: Campaign, token: AccessToken) -> dict[str, Json]:
    return invitations.describe(campaign, token, campaign.notes.get("server", "page"))
