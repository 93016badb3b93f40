"""Which rolls a script bears on."""

import re
from collections.abc import Collection, Iterable

from convalesce import Refused, Text, fold
from convalesce.scripting import with_suggestion

_TAGS: dict[str, tuple[Text, str]] = {
    "physique": (Text("Physique"), "con"),
    "body": (Text("Body"), "corps"),
    "intelligence": (Text("Intelligence"), "int"),
    "sanity": (Text("Sanity"), "san, sante mentale"),
    "fear": (Text("Fear save"), "peur"),
    "save": (Text("saves"), "saves, sauvegarde, sauvegardes"),
    "panic": (Text("Panic check"), "panique"),
    "rest": (Text("Short-term recovery"), "repos"),
    "weekly": (Text("weekly rolls"), "hebdomadaire"),
    "dying": (Text("Roll to stay alive"), "mourant"),
    "consciousness": (Text("Roll to stay conscious"), "conscience"),
    "first_aid": (Text("First aid"), "premiers soins"),
    "medicine": (Text("Medicine"), "medecine"),
    "action": (Text("action"), "actions"),
    "strength-damage": (Text("strength damage"), "degats de force"),
    "weapon-damage": (Text("weapon damage"), "degats d'arme"),
    "reflex": (Text("reflex"), "reflexe, reflexes"),
    "soak": (Text("soak"), "absorption"),
    "virtue": (Text("virtue"), "virtues, vertu, vertus"),
}
"""The tags of our own rolls, each with its label and the other ways of typing it."""

_ONLY_BY_NAME = frozenset({"soak", "virtue", "panic", "sanity"})


def all_tags(theirs: Iterable[str]) -> dict[str, Text | str]:
    """Ours and those of other plugins, each with its label."""
    return {tag: label_of(tag) for tag in (*_TAGS, *theirs)}


def read_tags(words: str, theirs: Collection[str]) -> tuple[str, ...]:
    """The tags in a list such as `soak, virtue`. An unknown one would bear on nothing."""
    meanings = {_plain(tag): tag for tag in theirs}
    for tag, (label, spellings) in _TAGS.items():
        meanings |= {_plain(each): tag for each in (tag, label.id, *spellings.split(", "))}
    typed = [word.strip() for word in re.split("[,;]", words) if word.strip()] or [words]
    if unknown := [word for word in typed if _plain(word) not in meanings]:
        known = [*all_tags(theirs)]
        reason = Text("No roll is called “{word}”.", word=unknown[0])
        in_full = Text("{reason} Give some of: {tags}.", reason=reason, tags=known)
        # The tags are English, so a screen gives a few that can be typed in its own language.
        in_short = Text("{reason} Give some such as: soak, virtue, sanity, panic.", reason=reason)
        told = Text.term(in_short, with_suggestion(in_full, unknown[0], known))
        raise Refused(told, field="rolls")
    return tuple(dict.fromkeys(meanings[_plain(word)] for word in typed))


def _plain(words: str) -> str:
    return fold(re.sub("[-_]", " ", words))


def label_of(tag: str) -> Text | str:
    return _TAGS[tag][0] if tag in _TAGS else tag


def bears_on(named: tuple[str, ...], tags: frozenset[str]) -> bool:
    """Whether an effect that has `named` some rolls, or none, bears on a roll with these tags."""
    special = tags & _ONLY_BY_NAME if "save" not in tags else frozenset()
    return bool((special or tags).intersection(named)) if named else not special
