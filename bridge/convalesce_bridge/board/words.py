"""The page's own words, which catalogues translate like any other message."""

import functools
import json
import re
from collections.abc import Iterable
from pathlib import Path

_SCRIPTS = Path(__file__).parent / "static" / "js"
_TRANSLATED = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')


@functools.cache
def page_words(scripts: Path = _SCRIPTS) -> tuple[str, ...]:
    """The English of each `t("…")` in the page's scripts."""
    return _words_in(scripts.rglob("*.js"))


def threshold_words() -> tuple[str, ...]:
    """Those that may be needed before there is a socket to ask."""
    return _words_in([_SCRIPTS / "main.js", _SCRIPTS / "views" / "home-link.js"])


def _words_in(scripts: Iterable[Path]) -> tuple[str, ...]:
    sources = (script.read_text(encoding="utf-8") for script in scripts)
    literals = {literal for source in sources for literal in _TRANSLATED.findall(source)}
    return tuple(sorted(map(json.loads, literals)))
