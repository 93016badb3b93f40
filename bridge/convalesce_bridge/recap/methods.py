"""Recaps and medical histories on the socket."""

from attrs import frozen

from convalesce.campaign import Json, Viewer
from convalesce_bridge.extensions import Method
from convalesce_bridge.recap import story
from convalesce_bridge.session.guest import Guest


@frozen
class RecapParams:
    since: str | None = None
    players: bool = False


def recap(guest: Guest, params: RecapParams) -> Json:
    viewer = Viewer() if params.players else guest.viewer
    return {"markdown": story.recap(guest.campaign, viewer, guest.language, params.since)}


@frozen
class HistoryParams:
    character: Json


def history(guest: Guest, params: HistoryParams) -> Json:
    character_id = guest.campaign.find(params.character, guest.viewer)
    return story.history(guest.campaign, character_id, guest.language)


METHODS = (
    Method("recap", recap, players=True, slow=True),
    Method("history", history, players=True, slow=True),
)
