"""Names as people type them."""

import re
from collections.abc import Iterable

from convalesce.api import limits
from convalesce.api.errors import Invalid
from convalesce.api.letters import fold, is_control
from convalesce.api.text import Text


def clean_name(text: str) -> str:
    """One short line of text, trimmed."""
    if len(text) > limits.NAME_LENGTH:
        raise Invalid(Text("expected at most {limit} letters", limit=limits.NAME_LENGTH))
    if not text.isprintable() and any(map(is_control, text)):
        raise Invalid(Text("expected one line of text, with no control character"))
    if not fold(text):
        raise Invalid(Text("expected some text"))
    return text.strip()


def words_in_name(name: str) -> str:
    """Its folded words with a space on each side, so that `in` finds only whole ones."""
    words = re.findall(r"\w+(?:['-]\w+)*", fold(name))
    return f" {' '.join(words)} "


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
