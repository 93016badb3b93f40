"""An invitation to a game, and what the bot keeps once it has accepted one."""

from __future__ import annotations

import json
import re
from urllib.parse import urlsplit

import attrs
from attrs import field, frozen

from convalesce import Refused, Text
from convalesce.campaign import Invalid

_INVITATION_PATH = re.compile(r"(?P<base>.*)/invite/(?P<code>[\w-]+)/?")


@frozen
class Invitation:
    server: str
    code: str = field(repr=False)

    @classmethod
    def parse(cls, link: str) -> Invitation:
        try:
            parts = urlsplit(link.strip())
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if (
            not usable
            or "@" in parts.netloc
            or not (path := _INVITATION_PATH.fullmatch(parts.path))
        ):
            raise Invalid(
                Text(
                    "That is not an invitation link, which looks like https://HOST/invite/CODE. "
                    "Copy it from PlanarAlly: DM Settings, Admin, Invitation URL."
                )
            )
        return cls(f"{parts.scheme}://{parts.netloc.lower()}{path['base']}", path["code"])

    @property
    def is_exposed(self) -> bool:
        """Whether what we send would cross a network in the clear."""
        parts = urlsplit(self.server)
        return parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1")


@frozen
class Game:
    """A game on a server, and the bot's account there. Its cookie is kept, never its password."""

    server: str
    creator: str
    name: str
    account: str
    cookie: str = field(repr=False)

    @classmethod
    def from_address(cls, address: str) -> Game:
        try:
            return cls(**json.loads(address))
        except (ValueError, TypeError) as error:
            told = Text("To join a game: convalesce planarally connect INVITE-LINK")
            raise Refused(told) from error

    def address(self) -> str:
        return json.dumps(attrs.asdict(self))
