"""Who may connect, and the replies that they have had. Undo never touches these."""

from __future__ import annotations

import hmac
import json
import os
from collections.abc import Iterable

from attrs import define

from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.campaign.campaign import Campaign

_CASTS = "token casts"
"""The topic of notes that give, for each player's token, the import that stood when it was made."""


@define(repr=False)
class AccessToken:
    id: int
    secret: str
    viewer: Viewer


class KeyTaken(Exception):
    """This key has been answered already, so the transaction must not be kept."""

    def __init__(self, reply: str) -> None:
        self.reply = reply


class Tokens:
    """The GM's token, the spectators', and one for each player."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._database = campaign, campaign.database

    def all(self) -> list[AccessToken]:
        rows = self._database.run("SELECT id, secret, characters FROM tokens")
        if not all(type(secret) is str and isinstance(ids, str | None) for _, secret, ids in rows):
            raise self._database.damaged()
        return [
            AccessToken(
                id_,
                secret,
                GM if owned is None else Viewer(False, frozenset(owned.split()), not owned),
            )
            for id_, secret, owned in rows
        ]

    def live(self) -> list[AccessToken]:
        """Those that let someone in now."""
        return list(filter(self.is_live, self.all()))

    def is_live(self, token: AccessToken) -> bool:
        """A player's token ends with its last character, and so comes back with them on undo."""
        if token.viewer.gm or token.viewer.spectator:
            return True
        present = any(id_ in self._campaign.characters for id_ in token.viewer.characters)
        return present and not self._names_strangers(token)

    def _names_strangers(self, token: AccessToken) -> bool:
        """Once an import has been undone or redone, the same ids are other people's."""
        cast = self._campaign.notes.get(_CASTS, str(token.id))
        return cast not in (None, self._campaign.journal.logs.last_import())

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
        with self._database.transaction():
            earlier = [token for token in self.all() if token.viewer == viewer]
            if earlier and not self._names_strangers(earlier[0]):
                return earlier[0]
            self.revoke(earlier)
            secret = os.urandom(20).hex()
            self._database.run(
                "INSERT INTO tokens (secret, characters) VALUES (?, ?)", secret, owned
            )
            token = AccessToken(self._database.value("SELECT last_insert_rowid()"), secret, viewer)
            if viewer.characters:
                cast = self._campaign.journal.logs.last_import()
                self._campaign.notes.put(_CASTS, str(token.id), cast)
        return token

    def revoke(self, tokens: Iterable[AccessToken]) -> None:
        with self._database.transaction():
            for token in tokens:
                self._database.run("DELETE FROM tokens WHERE id=?", token.id)
                self._database.run("DELETE FROM replies WHERE token=?", token.id)
                self._campaign.notes.put(_CASTS, str(token.id), None)

    def reply(self, token: AccessToken, key: str) -> str | None:
        """What was answered the first time that this token sent this key."""
        sql = "SELECT reply FROM replies WHERE token=? AND key=?"
        reply: str | None = self._database.value(sql, token.id, key)
        if reply is not None:
            with self._database.decoding():
                json.loads(reply)
        return reply

    def keep_reply(self, token: AccessToken, key: str, reply: str) -> None:
        sql = "INSERT OR IGNORE INTO replies VALUES (?, ?, ?)"
        if not self._database.count_changes(sql, token.id, key, reply):
            raise KeyTaken(self.reply(token, key) or "")
