"""Players' tokens, by the names of their characters."""

from collections.abc import Sequence

from convalesce.api.errors import Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host.access import Token
from convalesce.host.arguments import find, split_names
from convalesce.host.campaign import Campaign
from convalesce.host.state import position
from convalesce.host.viewer import GM, Viewer


def invite(campaign: Campaign, references: Sequence[Json]) -> Token:
    """The token of whoever plays these characters. Asking again gives the same one."""
    ids = _ids(campaign, references)
    for character_id in ids:
        if (record := campaign.state.records[character_id]).npc:
            raise Refused(Text("{name} is an NPC, and has no player.", name=record.name))
    return campaign.tokens.issue(Viewer(characters=ids))


def revoke(campaign: Campaign, references: Sequence[Json]) -> int:
    """Revoke every token for any of these characters, and return how many there were."""
    ids = _ids(campaign, references)
    tokens = [token for token in campaign.tokens.all() if token.viewer.characters & ids]
    campaign.tokens.revoke(tokens)
    return len(tokens)


def describe(campaign: Campaign, token: Token, page: str | None) -> dict[str, Json]:
    records = campaign.state.records
    ids = sorted(token.viewer.characters & records.keys(), key=position)
    return {
        "token": token.secret,
        "characters": ids,
        "names": [records[character_id].name for character_id in ids],
        "page": page and link(page, token),
    }


def link(page: str, token: Token) -> str:
    """A fragment is never sent to a server, so no proxy logs it."""
    return f"{page}#token={token.secret}"


def _ids(campaign: Campaign, references: Sequence[Json]) -> frozenset[str]:
    draft = campaign.draft()
    names = split_names(draft, references)
    if not names:
        raise Refused(Text("Name at least one character."), field="characters")
    return frozenset(find(draft, GM, name).id for name in names)
