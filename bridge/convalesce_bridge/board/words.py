"""The page's own words, which catalogues translate like any other message."""

import functools
import json
import re
from pathlib import Path

_SCRIPTS = Path(__file__).parent / "static" / "js"
_TRANSLATED = re.compile(r'\bt\(\s*("(?:[^"\\]|\\.)*")')


@functools.cache
def page_words(scripts: Path = _SCRIPTS) -> tuple[str, ...]:
    """The English of each `t("…")` in the page's scripts."""
    sources = (script.read_text(encoding="utf-8") for script in scripts.rglob("*.js"))
    literals = {literal for source in sources for literal in _TRANSLATED.findall(source)}
    return tuple(sorted(map(json.loads, literals)))
