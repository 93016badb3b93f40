"""Recaps and medical histories on the socket."""

import io

from attrs import frozen

from convalesce.campaign import Json, Viewer
from convalesce_bridge.extensions import Method
from convalesce_bridge.recap import curve, story
from convalesce_bridge.session.guest import Guest
from convalesce_bridge.session.messages import Steps


@frozen
class RecapParams:
    since: str | None = None
    players: bool = False


def recap(guest: Guest, params: RecapParams) -> Steps:
    viewer = Viewer() if params.players else guest.viewer
    markdown = io.StringIO()
    for part in story.recap_in_parts(guest.campaign, viewer, guest.language, params.since):
        markdown.write(part)
        yield None
    return {"markdown": markdown.getvalue()}


@frozen
class HistoryParams:
    character: Json


def history(guest: Guest, params: HistoryParams) -> Steps:
    character_id = guest.campaign.find(params.character, guest.viewer)
    return curve.history(guest.campaign, character_id, guest.viewer, guest.language)


METHODS = (Method("recap", recap, players=True), Method("history", history, players=True))
