"""The files that every build carries, by their paths in it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from convalesce_bridge.browser import bytecode
from convalesce_bridge.browser.packages import python_files, zipped
from convalesce_bridge.browser.runtime import pyodide_files

STATIC = Path(__file__).parent / "static"
_BOARD = Path(__file__).parent.parent / "board" / "static"


def engine_files(pyodide: Path | None, plugins: Sequence[str] = ()) -> dict[str, bytes]:
    """`engine/`, with Pyodide from that folder or from npm. It works under any path."""
    python = python_files(plugins)  # First, so that a wrong name is refused before any download.
    found = {f"pyodide/{name}": data for name, data in pyodide_files(pyodide).items()}
    found["python.zip"] = zipped(python)
    found |= bytecode.compiled(found)
    found["LICENSES.txt"] = _licences(python)
    sizes = {name: len(data) for name, data in found.items() if name.endswith((".zip", ".wasm"))}
    found["sizes.json"] = json.dumps(sizes).encode()
    return {f"engine/{name}": data for name, data in found.items()} | files_in(
        STATIC / "engine", "engine/"
    )


def board_files() -> dict[str, bytes]:
    return files_in(_BOARD, "board/")


def files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    """All but the declarations of types, which no browser reads."""
    found = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".ts")
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def fingerprint(found: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(found.items()):
        digest.update(f"{name} {len(data)}\n".encode())
        digest.update(data)
    return digest.hexdigest()[:16]


def _licences(python: Mapping[str, bytes]) -> bytes:
    parts = [b"The licences of what python.zip holds. Pyodide's is in its own folder.\n"]
    parts += [
        f"==== {name.partition('.dist-info')[0]}\n\n".encode() + text
        for name, text in sorted(python.items())
        if ".dist-info/licenses/" in name
    ]
    return b"\n".join(parts)
