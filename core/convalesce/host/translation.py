"""Turning a `Text` into words."""

from __future__ import annotations

import contextlib
import functools
import gettext
import re
from collections.abc import Iterable
from pathlib import Path

from convalesce.api.names import printable
from convalesce.api.text import Text, Value
from convalesce.host.state import Language

LANGUAGES: tuple[Language, ...] = ("en", "fr")
CORE_LOCALE = Path(__file__).parent.parent / "locale"

# Not str.format: ids can come from an imported file, and must not reach into attributes.
_GAP = re.compile(r"(\{\w+\})")


class Translator:
    """Reads the gettext catalogue in each folder. The first folder that has a message wins."""

    def __init__(self, language: str = "en", folders: Iterable[Path] = ()) -> None:
        self.language = language
        self._catalogue = gettext.NullTranslations()
        self._catalogues: list[gettext.GNUTranslations] = []
        self._pattern = functools.lru_cache(4096)(self._look_up)
        for folder in dict.fromkeys([CORE_LOCALE, *folders]):
            compiled = folder / language / "LC_MESSAGES" / "messages.mo"
            with contextlib.suppress(OSError), compiled.open("rb") as file:
                self._catalogues.append(gettext.GNUTranslations(file))
                self._catalogue.add_fallback(self._catalogues[-1])

    def __call__(self, text: Text | str) -> str:
        """The words for a text, with no control character. A string is taken as an id."""
        if isinstance(text, str):
            return self._pattern(text, None, 1)[0]
        count = text.values.get("count") if text.plural else None
        whole, pieces = self._pattern(text.id, text.plural, abs(count) if type(count) is int else 1)
        if not text.values:
            return whole
        words = list(pieces)
        for index in range(1, len(words), 2):
            words[index] = self._spell(text.values.get(words[index][1:-1], words[index]))
        return printable("".join(words))

    def _look_up(self, singular: str, plural: str | None, count: int) -> tuple[str, list[str]]:
        """The translation, and the same cut into words and gaps, turn about."""
        catalogue = self._catalogue
        found = (
            catalogue.ngettext(singular, plural, count) if plural else catalogue.gettext(singular)
        )
        whole = printable(found) if singular else ""
        return whole, _GAP.split(whole)

    def knows(self, text: Text) -> bool:
        """Whether some catalogue translates this message."""
        catalogues = (catalogue._catalog for catalogue in self._catalogues)  # type: ignore[attr-defined]
        return any(text.id in known or (text.id, 0) in known for known in catalogues)

    def _spell(self, value: Value) -> str:
        if isinstance(value, Text):
            return self(value)
        if isinstance(value, list | tuple):
            return ", ".join(map(self._spell, value))
        return str(value)
