"""Who is asking."""

from attrs import frozen

from convalesce.state.records import Record, Roster
from convalesce.state.values import Entry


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

    def reads(self, entry: Entry, characters: Roster) -> bool:
        """The past of someone who has become an NPC is hidden too."""
        if self.gm:
            return True
        subject = characters.get(entry.character or "")
        own = entry.audience == "owner" and entry.character in self.characters
        return (own or entry.audience == "all") and not (subject and subject.npc)


GM = Viewer(gm=True)
