"""Players' tokens, by the names of their characters."""

from collections.abc import Sequence

from convalesce import Refused, Text
from convalesce.api.fields import Json
from convalesce.engine.calls import split_names
from convalesce.state.records import position
from convalesce.views.viewer import SPECTATOR, Viewer
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.session.tokens import AccessToken, Tokens


def invite(
    campaign: Campaign, references: Sequence[Json], *, spectator: bool = False
) -> AccessToken:
    """The token of whoever plays these characters. Asking again gives the same one."""
    if spectator and references:
        raise Refused(Text("A spectator has no character. Name none."), field="characters")
    if spectator:
        return Tokens(campaign).issue(SPECTATOR)
    ids = _ids(campaign, references)
    for character_id in ids:
        if (record := campaign.characters[character_id]).npc:
            raise Refused(Text("{name} is an NPC, and has no player.", name=record.name))
    return Tokens(campaign).issue(Viewer(characters=ids))


def live(campaign: Campaign) -> list[AccessToken]:
    """Every token that lets a player in, even one whose character has become an NPC."""
    return [token for token in Tokens(campaign).live() if not token.viewer.gm]


def revoke(campaign: Campaign, references: Sequence[Json], links: Sequence[int] = ()) -> int:
    """Revoke the links with these numbers, and all for any of these characters. Count them."""
    ids = _ids(campaign, references) if references or not links else frozenset()
    players = [token for token in Tokens(campaign).all() if not token.viewer.gm]
    for unknown in set(links) - {token.id for token in players}:
        raise Refused(Text("There is no link {number}.", number=unknown), field="links")
    tokens = [token for token in players if token.id in links or token.viewer.characters & ids]
    Tokens(campaign).revoke(tokens)
    return len(tokens)


def describe(campaign: Campaign, token: AccessToken, page: str | None) -> dict[str, Json]:
    records = campaign.characters
    ids = sorted(filter(records.__contains__, token.viewer.characters), key=position)
    return {
        "id": token.id,
        "token": token.secret,
        "characters": ids,
        "names": [records[character_id].name for character_id in ids],
        "npcs": [character_id for character_id in ids if records[character_id].npc],
        "spectator": token.viewer.spectator,
        "page": page and link(page, token),
    }


def link(page: str, token: AccessToken) -> str:
    """A fragment is never sent to a server, so no proxy logs it."""
    return f"{page}#token={token.secret}"


def _ids(campaign: Campaign, references: Sequence[Json]) -> frozenset[str]:
    names = split_names(campaign.characters, references)
    if not names:
        raise Refused(Text("Name at least one character."), field="characters")
    return frozenset(map(campaign.find, names))
