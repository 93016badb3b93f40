"""Comparing and printing text that people typed."""

import unicodedata

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "’": "'"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(name: str) -> str:
    """The form in which names are compared: no case, no accents, single spaces."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name).casefold().translate(_LIGATURES)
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
