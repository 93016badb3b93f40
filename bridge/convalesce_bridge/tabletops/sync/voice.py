"""Telling the table and the server's log what needs saying, once."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable

from attrs import frozen

from convalesce import Text
from convalesce_bridge.campaign.campaign import Campaign

_NOTICES = "notices"
_MOST_WAITING = 1000


@frozen
class Remark:
    """Something to tell the GM. The table hears it too, unless it is about an NPC."""

    text: Text
    about_npc: bool = False
    lasting: bool = False
    """It describes a state, not an event, so saying it once is enough."""
    aloud: Text | None = None
    """What the table hears instead, where the text gives a private value."""


class Voice:
    def __init__(self, campaign: Campaign, log: Callable[[Text], None]) -> None:
        self._campaign = campaign
        self._standing: dict[str, dict[str, Text]] = {}
        """By subject, the lasting remarks that still hold, each under its words."""
        self._announced: set[str] = set()
        self.log = log
        self.speaks_of_npcs = False
        self.chat: deque[list[str]] = deque(maxlen=_MOST_WAITING)
        """The messages that wait to be sent, each as its lines."""

    def tell(self, subject: str, remarks: Iterable[Remark]) -> None:
        """Say what is new. These remarks replace the subject's lasting ones."""
        said, lasting = self._standing.get(subject, {}), dict[str, Text]()
        for remark in remarks:
            line = self.spell(remark.text)
            if line not in said and line not in lasting:
                self.log(remark.text)
                if self.speaks_of_npcs or not remark.about_npc:
                    self.chat.append([self.spell(remark.aloud or remark.text)])
            if remark.lasting:
                lasting[line] = remark.text
        self._standing[subject] = lasting

    def announce(self, text: Text, *, aloud: bool) -> None:
        """Say a tabletop's notice, unless it has been said. It stands until the notices lapse."""
        line = self.spell(text)
        if line not in self._announced:
            self._announced.add(line)
            self.log(text)
            if aloud:
                self.chat.append([line])
        self._standing[_NOTICES] = self._standing.get(_NOTICES, {}) | {line: text}

    def drop(self, *subjects: str) -> None:
        for subject in subjects:
            self._standing.pop(subject, None)

    def let_notices_lapse(self) -> None:
        self.drop(_NOTICES)

    def standing(self) -> list[Text]:
        """Any thread may ask."""
        return [text for said in self._standing.copy().values() for text in said.values()]

    def spell(self, text: Text) -> str:
        return self._campaign.translator()(text)


def about(name: str, text: Text) -> Text:
    return Text("{name}: {text}", name=name, text=text)
