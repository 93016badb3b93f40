"""Bring gettext catalogues up to date with the source, and compile them.

    python -m tests.catalogues [FOLDER...]

A `locale` folder serves the Python files beside and below it that have no nearer one.
"""

import ast
import io
import json
import sys
from collections import defaultdict
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from convalesce.registry.sources import entry_point_sources
from convalesce_bridge.authoring.messages import declared_messages, source_messages
from convalesce_bridge.board.words import page_words, threshold_words
from convalesce_bridge.plugins.discovery import install

ROOT = Path(__file__).parent.parent
PACKAGES = [ROOT / "core", ROOT / "plugins", ROOT / "bridge"]
BRIDGE = ROOT / "bridge" / "convalesce_bridge"
SCRIPTS_WITH_NO_SERVER = [BRIDGE / "browser/static/site/js/site", BRIDGE / "browser/static/engine"]
FOUNDRY_WORDS = [
    BRIDGE / f"tabletops/foundry/module/lang/{p}en.json" for p in ("", "alone-", "check-")
]
# Babel would give French a third form, for millions.
HEADER = {"Plural-Forms": "nplurals=2; plural=(n > 1);"}


def locale_folders():
    return sorted(folder for package in PACKAGES for folder in package.rglob("locale"))


def nearest_locale(path):
    return next(parent / "locale" for parent in path.parents if (parent / "locale").is_dir())


def po_path(folder):
    return folder / "fr" / "LC_MESSAGES" / "messages.po"


def wanted_messages(folder):
    """The messages that this catalogue must translate: each singular, with its plural or None."""
    found = {}
    for path in sorted(folder.parent.rglob("*.py")):
        if nearest_locale(path) == folder:
            found |= dict(source_messages(ast.parse(path.read_text(encoding="utf-8"))))
    installed = install(entry_point_sources())
    owners = [p.id for p in installed.plugins.values() if p.locale == folder]
    for owner in ["core"] if folder.parent.name == "convalesce" else owners:
        # A preset gives the two forms of a plural apart, and only the source pairs them.
        known = {*found, *found.values()}
        found |= {t.id: t.plural for t in declared_messages(installed, owner) if t.id not in known}
    if folder.parent.name == "board":
        found |= dict.fromkeys(page_words())
    if folder.parent.name == "home":
        found |= dict.fromkeys(page_words(folder.parent / "static" / "js"))
    if folder.parent == BRIDGE:
        found |= {word: None for each in SCRIPTS_WITH_NO_SERVER for word in page_words(each)}
        found |= {word: None for each in FOUNDRY_WORDS for word in _json(each).values()}
    found |= released_messages().get(folder.parent.name, {})
    return {singular: plural for singular, plural in found.items() if singular}


def released_messages():
    """By package, what releases could write in a log. Old logs still need its French."""
    found = defaultdict(dict)
    for path in sorted((ROOT / "tests/core/released").glob("messages*.json")):
        for package, messages in json.loads(path.read_text(encoding="utf-8")).items():
            found[package] |= messages
    return found


def read_catalogue(folder):
    if not po_path(folder).exists():
        return Catalog("fr")
    with po_path(folder).open("rb") as file:
        return pofile.read_po(file, "fr", abort_invalid=True)


def compiled(catalogue):
    output = io.BytesIO()
    mofile.write_mo(output, catalogue)
    return output.getvalue()


def generated(folder, catalogue):
    """The text of each file that has words from this catalogue, for pages that have no server."""

    def french(words):
        return {english: catalogue[english].string for english in words}

    if folder.parent.name == "board":
        yield folder.parent / "static" / "words.json", _spelt({"fr": french(threshold_words())})
    if folder.parent != BRIDGE:
        return
    for scripts in SCRIPTS_WITH_NO_SERVER:
        words = _spelt(french(page_words(scripts))).rstrip()
        opening = "// Generated from the catalogue.\n\n/** @type {Record<string, string>} */\n"
        yield scripts / "french.js", f"{opening}const french = {words};\nexport default french;\n"
    for source in FOUNDRY_WORDS:
        words = {key: catalogue[english].string for key, english in _json(source).items()}
        yield source.with_name(source.name.replace("en.", "fr.")), _spelt(words)


def _json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def _spelt(words):
    return json.dumps(words, ensure_ascii=False, indent=2) + "\n"


def update(folder, translations=None):
    old = read_catalogue(folder)
    elsewhere = {forms(m.id)[0]: m for other in locale_folders() for m in read_catalogue(other)}
    dates = {"creation_date": old.creation_date, "revision_date": old.creation_date}
    new = Catalog(
        "fr",
        header_comment="# French for Convalesce.",
        project="Convalesce",
        version="1",
        msgid_bugs_address="none",
        last_translator="The Convalesce contributors",
        language_team="French",
        fuzzy=False,
        **dates,
    )
    new.mime_headers = HEADER.items()
    for singular, plural in wanted_messages(folder).items():
        known = old.get(singular) or elsewhere.get(singular)
        french = (translations or {}).get(singular) or (known and known.string)
        new.add((singular, plural) if plural else singular, french or (("", "") if plural else ""))
        new[singular].flags.clear()
    path = po_path(folder)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, new, width=0)
    path.with_suffix(".mo").write_bytes(compiled(read_catalogue(folder)))
    for file, text in generated(folder, new):
        file.write_text(text, encoding="utf-8")
    return [message.id for message in new if message.id and not all(forms(message.string))]


def forms(message):
    return [message] if isinstance(message, str) else list(message)


if __name__ == "__main__":
    for chosen in [Path(name).resolve() for name in sys.argv[1:]] or locale_folders():
        for missing in update(chosen):
            print(f"{po_path(chosen).relative_to(ROOT)}: untranslated: {missing}")
