"""Names as people type them."""

import unicodedata
from collections.abc import Iterable

from convalesce.api import limits
from convalesce.api.errors import Invalid
from convalesce.api.text import Text

_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(name: str) -> str:
    """The form in which names are compared: no case, no accents, single spaces."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name).casefold().translate(_LETTERS)
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(name.lower().split())


def is_control(letter: str) -> bool:
    """Whether this letter could steer a terminal, or cannot be saved."""
    return (
        unicodedata.category(letter) in {"Cc", "Cs", "Zl", "Zp"} or letter in _DIRECTION_OVERRIDES
    )


def printable(text: str) -> str:
    """The text with its control characters spelt out."""
    if text.replace("\N{NO-BREAK SPACE}", "").isprintable():  # French has many.
        return text
    return "".join(ascii(letter)[1:-1] if is_control(letter) else letter for letter in text)


def clean_name(text: str) -> str:
    """One short line of text, trimmed."""
    if len(text) > limits.NAME_LENGTH:
        raise Invalid(Text("expected at most {limit} letters", limit=limits.NAME_LENGTH))
    if not text.isprintable() and any(map(is_control, text)):
        raise Invalid(Text("expected one line of text, with no control character"))
    if not fold(text):
        raise Invalid(Text("expected some text"))
    return text.strip()


def with_suggestion(problem: Text, wanted: str, known: Iterable[str]) -> Text:
    """Add the nearest known name to a message about an unknown one."""
    import difflib

    names = {fold(name): name for name in known}
    folded = fold(wanted[: limits.NAME_LENGTH])
    nearest = difflib.get_close_matches(folded, names, n=1) or [
        name for name in names if folded and folded in name
    ]
    if not nearest:
        return problem
    return Text("{problem} Did you mean {name}?", problem=problem, name=names[nearest[0]])
