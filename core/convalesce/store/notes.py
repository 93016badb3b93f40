"""What a campaign file holds outside the game. Undo never touches it, and no export has it."""

import json

from convalesce.api.fields import Json
from convalesce.state import codec
from convalesce.store.database import Database


class Notes:
    """JSON values by topic and key, such as a tabletop's links."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, topic: str) -> dict[str, Json]:
        rows = self._database.run("SELECT key, value FROM notes WHERE topic=?", topic)
        return {key: json.loads(value) for key, value in rows}

    def get(self, topic: str, key: str) -> Json:
        saved = self._database.value("SELECT value FROM notes WHERE topic=? AND key=?", topic, key)
        return None if saved is None else json.loads(saved)

    def put(self, topic: str, key: str, value: Json) -> None:
        """Keep a value, or with None forget it."""
        if value is None:
            self._database.run("DELETE FROM notes WHERE topic=? AND key=?", topic, key)
        else:
            self._database.run(
                "REPLACE INTO notes VALUES (?, ?, ?)", topic, key, codec.dumps(value)
            )

    def clear(self) -> None:
        self._database.run("DELETE FROM notes")
