"""The GM's guides, as the pages that the program serves. `python -m tests.manual` writes them."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
SERVED = ROOT / "bridge" / "convalesce_bridge" / "home" / "static" / "guide"
GUIDES = {"en": ROOT / "docs" / "playing" / "guide.md", "fr": ROOT / "docs" / "fr" / "guide.md"}
_PICTURE = re.compile(r"(?<=\]\()[^)]*?([\w-]+\.png)")
# The rest of the manual does not come with the program, so a link to it keeps only its words.
_LINK_TO_THE_MANUAL = re.compile(r"(?<!!)\[([^]]+)\]\((?!https:)[^)]+\)")
_PAGE = """<!doctype html>
<!-- Written by `python -m tests.manual` from {source}. -->
<html lang="{language}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>{title}</title>
    <link rel="icon" href="../icon.svg">
    <link rel="stylesheet" href="../css/guide.css">
  </head>
  <body><main>
{body}</main></body>
</html>
"""


def files():
    """Each page and each picture, by its name in `SERVED`."""
    found = {}
    for language, guide in GUIDES.items():
        text = guide.read_text(encoding="utf-8")
        found |= {
            each[1]: (guide.parent / each[0]).read_bytes() for each in _PICTURE.finditer(text)
        }
        text = _LINK_TO_THE_MANUAL.sub(r"\1", _PICTURE.sub(r"\1", text))
        found[f"{language}.html"] = _PAGE.format(
            source=guide.relative_to(ROOT).as_posix(),
            language=language,
            title=text.partition("\n")[0].removeprefix("# "),
            body=MarkdownIt().enable("table").render(text),
        ).encode()
    return found


def write():
    SERVED.mkdir(exist_ok=True)
    for stale in SERVED.iterdir():
        stale.unlink()
    for name, data in files().items():
        (SERVED / name).write_bytes(data)
