"""The static site: the home page and the board, in a page that runs the engine."""

from __future__ import annotations

import contextlib
import html
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from convalesce import Refused, Text
from convalesce_bridge.browser.bundle import (
    STATIC,
    board_files,
    engine_files,
    files_in,
    fingerprint,
)
from convalesce_bridge.campaign.store.errors import cannot_write
from convalesce_bridge.tabletops.foundry import packaging

_HOME = Path(__file__).parent.parent / "home" / "static"
_CONTENTS = "convalesce-site.json"
"""Lists what a build wrote, so that the next replaces that and nothing else."""
_OFFLINE = "offline.js"
_FOUNDRY = "foundry"

# A static host sends no such header for us.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"
)
_CHARSET = b'<meta charset="utf-8">'
_GUARDS = (
    f'\n    <meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    '\n    <meta name="referrer" content="no-referrer">'
).encode()


def build(
    folder: Path, pyodide: Path | None, plugins: Sequence[str], url: str | None = None
) -> int:
    """Write the site, in place of an earlier build. Return its size in bytes."""
    earlier = _earlier_build(folder)
    site = site_files(pyodide, plugins, url)
    try:
        # Listed before they are written, so that a build that is cut short can be run again.
        _write(folder, {_CONTENTS: json.dumps(sorted(earlier | site.keys())).encode()})
        _write(folder, site)
        for name in earlier - site.keys():
            (folder / name).unlink(missing_ok=True)
        _write(folder, {_CONTENTS: json.dumps(sorted(site)).encode()})
    except OSError as error:
        raise cannot_write(folder, error) from error
    return sum(map(len, site.values()))


def site_files(
    pyodide: Path | None, plugins: Sequence[str] = (), url: str | None = None
) -> dict[str, bytes]:
    """The service worker comes last: once browsers see a new one, they fetch all the rest."""
    site = {name.removeprefix("board/"): data for name, data in board_files().items()}
    site["board.html"] = site.pop("index.html")
    engine = engine_files(pyodide, plugins)
    site |= files_in(_HOME, "") | files_in(STATIC / "site", "") | engine
    if url:
        link = f'\n    <meta name="foundry-module" content="{html.escape(manifest_address(url))}">'
        site["index.html"] = site["index.html"].replace(_CHARSET, _CHARSET + link.encode())
    for page in [name for name in site if name.endswith(".html")]:
        site[page] = site[page].replace(_CHARSET, _CHARSET + _GUARDS)
    version, script = fingerprint(site), site.pop(_OFFLINE)
    about = json.dumps({"version": version, "files": sorted(site)})
    module = _foundry_files(engine, url) if url else {}
    return site | module | {_OFFLINE: f"const BUILD = {about};\n\n".encode() + script}


def manifest_address(url: str) -> str:
    """It is the same for every build, since Foundry looks there for updates."""
    return f"{url.rstrip('/')}/{_FOUNDRY}/{packaging.MANIFEST}"


def _foundry_files(engine: Mapping[str, bytes], url: str) -> dict[str, bytes]:
    """Each build's zip has a name of its own, so that no cache serves an older one for it."""
    about = packaging.built_manifest()
    name = f"{_FOUNDRY}/{packaging.MODULE_ID}-{about['version']}.zip"
    links = {"manifest": manifest_address(url), "download": f"{url.rstrip('/')}/{name}"}
    manifest = packaging.spell_manifest(about | links).encode()
    module = packaging.zipped({**engine, **board_files(), packaging.MANIFEST: manifest})
    return {name: module, f"{_FOUNDRY}/{packaging.MANIFEST}": manifest}


def _earlier_build(folder: Path) -> set[str]:
    """Hidden files, such as a repository's, do not make a folder someone else's."""
    present = {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    with contextlib.suppress(OSError, ValueError, TypeError):
        return present.intersection(json.loads((folder / _CONTENTS).read_bytes()))
    if any(not name.startswith(".") for name in present):
        reason = Text("{folder} holds other files. Give a new or empty folder.", folder=str(folder))
        raise Refused(reason)
    return set()


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
