"""What import-linter cannot see: the words."""

import re
from pathlib import Path

import convalesce

GAME_TERMS = re.compile(
    r"\b(vampire|torpor|blood|aggravated|bashing|lethal|physique|stress|willpower|wound|health)s?\b",
    re.IGNORECASE,
)


def test_the_core_names_no_game_term():
    files = list(Path(convalesce.__file__).parent.rglob("*.py"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    assert len(files) > 10
    # The help of `add` would be no use without a real game's fields.
    assert [line for line in lines if GAME_TERMS.search(line) and "example=" not in line] == []
