"""Lines kept on a card, such as a phobia or a blood bond."""

from collections.abc import Iterator

import attrs

from convalesce import (
    Action,
    Audience,
    Badge,
    Character,
    Fact,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    fold,
    hookimpl,
)
from convalesce_rules.common import names_by_audience, seen_by_field

_MOST_NOTES = 20


@attrs.frozen
class Note:
    text: str
    seen_by: Audience


@component("convalesce.notes")
class Notes:
    kept: tuple[Note, ...] = ()


@hookimpl
def declare() -> Plugin:
    # Its buttons come after those of the rules, since a card has room for few.
    return Plugin(title=Text("Notes"), after=["blood", "panic", "sanity"], independent=True)


def _find(character: Character, words: str) -> Note | None:
    return next((note for note in character[Notes].kept if fold(note.text) == fold(words)), None)


def _require(character: Character, words: str, field: str) -> Note:
    if note := _find(character, words):
        return note
    reason = Text(
        "{name} has no such note. Their notes: {notes}.",
        name=character.name,
        notes=[note.text for note in character[Notes].kept] or Text("none"),
    )
    raise Refused(reason, field=field)


@command("note", example='note Ana "Fears rats"', on_dead=True)
class WriteNote:
    """Keep a line on a character's card, change one, or remove one."""

    characters: tuple[Character, ...] = arg("Characters")
    text: str = arg("Note")
    seen_by: Audience | None = seen_by_field()
    replaces: str | None = arg("In place of this note", default=None)
    remove: bool = arg("Remove it", default=False)

    def run(self, table: Table) -> None:
        for character in self.characters:
            if self.remove:
                old = _require(character, self.text, "text")
                character.put(Notes(kept=tuple(n for n in character[Notes].kept if n != old)))
                character.log(Text("Note removed: {text}.", text=old.text), audience=old.seen_by)
            else:
                self._write(character)

    def _write(self, character: Character) -> None:
        twin = _find(character, self.text)
        old = _require(character, self.replaces, "replaces") if self.replaces else twin
        # Changing a secret note must not bring it to light.
        new = Note(self.text, self.seen_by or (old.seen_by if old else "owner"))
        kept = [new if note in (old, twin) else note for note in character[Notes].kept]
        notes = Notes(kept=tuple(dict.fromkeys([*kept, new])))
        if len(notes.kept) > _MOST_NOTES:
            reason = Text(
                "{name} can have {limit} notes at most.", name=character.name, limit=_MOST_NOTES
            )
            raise Refused(reason)
        if notes != character[Notes]:
            character.put(notes)
            character.log(Text("Note: {text}.", text=new.text), audience=new.seen_by, tag="note")


@hookimpl
def drop_secrets(character: Character) -> None:
    if notes := character.get(Notes):
        character.put(Notes(kept=tuple(note for note in notes.kept if note.seen_by != "gm")))


@hookimpl
def describe(character: Character) -> Iterator[Fact | Badge | Action]:
    notes = character[Notes].kept
    yield from names_by_audience("notes", {note.text: note.seen_by for note in notes})
    for text, audience in map(attrs.astuple, notes):
        yield Badge("note", Text("{text}", text=text), "info", audience=audience)
        change, remove = Text("Change: {text}", text=text), Text("Remove: {text}", text=text)
        yield Action(change, "note", {"text": text, "replaces": text}, asks=True, audience=audience)
        yield Action(remove, "note", {"text": text, "remove": True}, audience=audience)
