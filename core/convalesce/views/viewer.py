"""Who is asking, and what they may know. Every audience is applied here."""

from attrs import frozen

from convalesce.api.audience import Audience
from convalesce.state.records import Record


@frozen
class Viewer:
    """The GM, or the player of some characters, or a spectator, who can do nothing."""

    gm: bool = False
    characters: frozenset[str] = frozenset()
    spectator: bool = False

    def may_know(self, record: Record, audience: Audience) -> bool:
        """An NPC is the GM's alone, even one that used to be this player's."""
        if self.gm:
            return True
        is_meant = audience == "all" or (audience == "owner" and record.id in self.characters)
        return is_meant and not record.npc

    def owns(self, record: Record) -> bool:
        return self.may_know(record, "owner")

    def sees(self, record: Record | None) -> bool:
        return record is not None and self.may_know(record, "all")


GM = Viewer(gm=True)
SPECTATOR = Viewer(spectator=True)
