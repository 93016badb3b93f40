"""Who may connect, and the replies that they have had. Undo never touches these."""

from __future__ import annotations

import hmac
import os
from collections.abc import Iterable

from attrs import define

from convalesce.campaign import GM, Campaign, Roster, Viewer


@define(repr=False)
class AccessToken:
    id: int
    secret: str
    viewer: Viewer

    def is_live(self, characters: Roster) -> bool:
        """A player's token ends with its last character, and so comes back with them on undo."""
        return self.viewer.gm or any(id_ in characters for id_ in self.viewer.characters)


class KeyTaken(Exception):
    """This key has been answered already, so the transaction must not be kept."""

    def __init__(self, reply: str) -> None:
        self.reply = reply


class Tokens:
    """The GM's token, and one for each player."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._database = campaign, campaign.database

    def all(self) -> list[AccessToken]:
        return [
            AccessToken(
                id_, secret, GM if owned is None else Viewer(False, frozenset(owned.split()))
            )
            for id_, secret, owned in self._database.run(
                "SELECT id, secret, characters FROM tokens"
            )
        ]

    def live(self) -> list[AccessToken]:
        """Those that let someone in now."""
        return [token for token in self.all() if token.is_live(self._campaign.characters)]

    def find(self, secret: str) -> AccessToken | None:
        """Compare with every token, in constant time."""
        offered = secret.encode(errors="replace")
        found = [
            token for token in self.all() if hmac.compare_digest(token.secret.encode(), offered)
        ]
        return found[0] if found else None

    def issue(self, viewer: Viewer) -> AccessToken:
        """This viewer's token, made if there is none."""
        owned = None if viewer.gm else " ".join(sorted(viewer.characters))
        self._database.run(
            "INSERT INTO tokens (secret, characters) SELECT ?1, ?2"
            " WHERE NOT EXISTS (SELECT 1 FROM tokens WHERE characters IS ?2)",
            os.urandom(20).hex(),
            owned,
        )
        return next(token for token in self.all() if token.viewer == viewer)

    def revoke(self, tokens: Iterable[AccessToken]) -> None:
        with self._database.transaction():
            for token in tokens:
                self._database.run("DELETE FROM tokens WHERE id=?", token.id)
                self._database.run("DELETE FROM replies WHERE token=?", token.id)

    def reply(self, token: AccessToken, key: str) -> str | None:
        """What was answered the first time that this token sent this key."""
        sql = "SELECT reply FROM replies WHERE token=? AND key=?"
        reply: str | None = self._database.value(sql, token.id, key)
        return reply

    def keep_reply(self, token: AccessToken, key: str, reply: str) -> None:
        sql = "INSERT OR IGNORE INTO replies VALUES (?, ?, ?)"
        if not self._database.count_changes(sql, token.id, key, reply):
            raise KeyTaken(self.reply(token, key) or "")
