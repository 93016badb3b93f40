"""The adapter API: how a game system's actor sheets and characters answer to each other."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from attrs import field, frozen

from convalesce.api import limits
from convalesce.api.letters import is_control
from convalesce.api.text import Text

__all__ = [
    "Ask",
    "Change",
    "CreateItem",
    "DeleteItem",
    "Document",
    "Edit",
    "Facts",
    "Notice",
    "Play",
    "Reading",
    "SheetAdapter",
    "Status",
    "Unreadable",
    "Update",
    "Write",
]

Facts: TypeAlias = Mapping[str, Any]
"""Values by the names that `show --json` gives and `set` takes."""

_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,15})(?:[.,]0{1,2})?")
_SWITCHES = {"": False, "0": False, "false": False, "1": True, "true": True}


class Unreadable(Exception):
    """A field is empty, or holds the wrong kind of value. The GM is told which, and whose."""

    def __init__(self, path: str, value: object = None) -> None:
        super().__init__(path, value)
        self.path, self.value = path, value


@frozen
class Document:
    """An actor or one of its items. Paths are dotted, from the root: `system.details.age`."""

    data: Mapping[str, Any]
    live: bool = False
    """Whether derived values are up to date, as they are in a running game and not in a file."""

    @property
    def id(self) -> str:
        return self.text("_id")

    @property
    def type(self) -> str:
        return self.text("type")

    @property
    def name(self) -> str:
        """One short line, which any command accepts unless it is empty."""
        return " ".join(self.text("name")[: limits.NAME_LENGTH].split())

    def get(self, path: str) -> Any:
        """The value as it is stored, or None."""
        keys = path.split(".")
        if keys[0] == "system" and "system" not in self.data:
            keys[0] = "data"  # Its name before Foundry 10.
        found: Any = self.data
        for key in keys:
            found = found.get(key) if isinstance(found, Mapping) else None
        return found

    def text(self, path: str) -> str:
        """A string that is safe to show and to save: control characters become spaces."""
        value = self.get(path)
        if not isinstance(value, str):
            return ""
        if not value.isprintable():
            value = "".join(" " if is_control(letter) else letter for letter in value)
        return value.strip()

    def number(self, path: str) -> int | None:
        """A whole number, even one stored as a string. None if the field is absent or blank."""
        value = self.get(path)
        spelt = "" if value is None else str(value).strip()
        if match := _WHOLE_NUMBER.fullmatch(spelt):
            return int(match[1])
        if spelt:
            raise Unreadable(path, value)
        return None

    def require(self, path: str) -> int:
        """The same, for a number that must be there."""
        if (value := self.number(path)) is None:
            raise Unreadable(path)
        return value

    def switch(self, path: str) -> bool:
        """True or false, even stored as a string or a number. False if the field is absent."""
        value = self.get(path)
        spelt = "" if value is None else str(value).strip().lower()
        if spelt not in _SWITCHES:
            raise Unreadable(path, value)
        return _SWITCHES[spelt]

    def items(self, item_type: str) -> list[Document]:
        return [item for item in self.children("items") if item.type == item_type]

    def has_status(self, status: str) -> bool:
        """Whether one of the actor's effects puts this icon on its token."""
        return any(
            (isinstance(statuses := effect.get("statuses"), list) and status in statuses)
            or effect.get("flags.core.statusId") == status  # Its place before Foundry 11.
            for effect in self.children("effects")
            if not effect.switch("disabled")
        )

    def children(self, path: str) -> list[Document]:
        """The objects in a list."""
        found = self.get(path)
        children = found if isinstance(found, list) else []
        return [Document(child, self.live) for child in children if isinstance(child, Mapping)]


@frozen(kw_only=True)
class Reading:
    """What a sheet says. Facts whose plugin is off are left out for you."""

    add: Facts
    """The arguments of `add` that make such a character."""
    traits: Facts = field(factory=dict)
    """Facts that belong to the sheet: they come in, at every import too, and never go out."""
    state: Facts = field(factory=dict)
    """Facts that play changes: they go both ways, and a second import leaves them alone."""
    npc: bool = False
    notes: Sequence[Text | str] = ()
    """What was defaulted or guessed."""


@frozen
class Edit:
    """A value changed on the tabletop. If `old` was our doing, it `replaced` another."""

    old: Any
    new: Any
    replaced: Any = None


@frozen(kw_only=True)
class Change:
    """Edits that came together on one sheet."""

    actor: Document
    facts: Facts
    """The character before them."""
    edits: Mapping[str, Edit]
    options: Mapping[str, Any] = field(factory=dict)
    """The options of the plugins that are on, as `plugin.option`."""
    signals: Collection[str] = ()
    """Those of the adapter's `signals` that the chat showed meanwhile."""
    answer: str | int | None = None
    """What the GM replied, if these edits led to an `Ask`."""

    def values(self, but: Collection[str] = ()) -> dict[str, Any]:
        """The new values."""
        return {name: edit.new for name, edit in self.edits.items() if name not in but}


@frozen
class Play:
    """A command for this character. `options` override the campaign's, for it alone."""

    command: str
    args: Mapping[str, Any] = field(factory=dict)
    options: Mapping[str, Any] = field(factory=dict)


@frozen
class Ask:
    """A question for the GM: one of the `choices`, or with none a number.

    Nothing is played until it is answered: if the GM closes it, it waits.
    """

    question: Text | str
    choices: Mapping[str, Text | str] = field(factory=dict)


@frozen
class Notice:
    """A word for the GM, whispered in the chat."""

    text: Text | str


@frozen
class Update:
    """New values by path, for the actor or for the item with this id."""

    values: Mapping[str, Any]
    item: str | None = None


@frozen
class CreateItem:
    data: Mapping[str, Any]


@frozen
class DeleteItem:
    item: str


@frozen
class Status:
    """An icon on the token. One that Foundry does not know needs a `label` and an `image`."""

    id: str
    active: bool
    label: Text | str = ""
    image: str = ""


Write: TypeAlias = Update | CreateItem | DeleteItem | Status


@frozen
class SheetAdapter:
    """Subclass it, and return an instance from the `sheet_adapters` hook."""

    systems: ClassVar[Collection[str]] = ()
    """Foundry's ids for the game systems that it reads."""
    requires: ClassVar[Sequence[str]] = ()
    """The plugins that must be on."""
    signals: ClassVar[Sequence[str]] = ()
    """Text, or translation keys, whose presence in a chat message explains an edit."""
    buttons: ClassVar[Mapping[str, str]] = {}
    """Commands that deserve a button on the token, each with a Font Awesome icon."""
    slots: ClassVar[Mapping[str, Text | str]] = {}
    """For a system that the GM maps: what to point at. Mapping the first picks this adapter."""
    headings: ClassVar[Mapping[str, Sequence[str]]] = {}
    """What else a spreadsheet's column may be called, by the fact that it holds."""

    sample: ClassVar[Mapping[str, Any] | None] = None
    """For the self-check, a healthy new actor's `type`, and its values by path or by slot."""

    paths: Mapping[str, str] = field(factory=dict)
    """The field that the GM chose for each of the `slots`."""

    def recognises(self, actor: Document) -> bool:
        """Whether a file that names no system has this one's shape."""
        return False

    def as_actor(self, file: Document) -> Mapping[str, Any] | None:
        """A character that another program saved, as an actor of this system. Else None."""
        return None

    def others_in(self, file: Document) -> Iterable[Mapping[str, Any]]:
        """Whoever else such a file holds, such as hirelings, as actors."""
        return ()

    def reword(self, row: dict[str, str], notes: list[Text]) -> None:
        """Put a spreadsheet's row, or a stat block, in the terms of the rules.

        Each cell is under the name of the fact that its heading stands for, or else under its
        folded heading. Change the row in place, and add to `notes` what you assume.
        """

    def read(self, actor: Document) -> Reading:
        """What the sheet says. Raise `Refused` for an actor that cannot be a character."""
        raise NotImplementedError

    def write(self, actor: Document, changes: Facts) -> Iterable[Write]:
        """How to put these facts, all from the reading's `state`, on the sheet."""
        raise NotImplementedError

    def show(self, actor: Document, facts: Facts) -> Facts:
        """The facts that this sheet would read back differently, once they were written."""
        return {}

    def icons(self, actor: Document, facts: Facts) -> Iterable[Status]:
        """Icons that only ever follow the character."""
        return ()

    def interpret(self, change: Change) -> Iterable[Play | Ask | Notice]:
        """What edits mean. One that leads to no command is put back."""
        return self.correct(change.facts, change.values())

    def correct(self, facts: Facts, values: Facts) -> Iterator[Play]:
        """The commands that give a character these values, with no blow and no healing."""
        if values:
            yield Play("set", values)
