"""Who is asking."""

from attrs import frozen

from convalesce.host.state import Entry, Record


@frozen
class Viewer:
    """The GM, or the player of some characters."""

    gm: bool = False
    characters: frozenset[str] = frozenset()

    def owns(self, record: Record) -> bool:
        """An NPC is the GM's alone, even one that used to be this player's."""
        return self.gm or (record.id in self.characters and not record.npc)

    def sees(self, record: Record | None) -> bool:
        return record is not None and (self.gm or not record.npc)

    def reads(self, entry: Entry) -> bool:
        if entry.audience == "owner":
            return self.gm or entry.character in self.characters
        return self.gm or entry.audience == "all"


GM = Viewer(gm=True)
