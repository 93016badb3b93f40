"""Pyodide, which is Python for browsers. It is fetched for each build, and is no part of ours."""

from __future__ import annotations

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from convalesce import Refused, Text

VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="

# Many hosts do not know that .mjs is a script, and browsers then refuse it.
_FILES = {
    "package.json": "package.json",
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}

# Its package names its licence, but holds no copy.
_LICENCE = f"""\
This folder holds Pyodide {VERSION}, by the Pyodide contributors and Mozilla. Two of its files are
renamed from .mjs to .js, and its standard library may have gained compiled copies of its modules.

Pyodide is under the Mozilla Public License, version 2.0 (MPL-2.0).
  The licence: https://mozilla.org/MPL/2.0/
  The source:  https://github.com/pyodide/pyodide, at the tag {VERSION}

It includes CPython, copyright the Python Software Foundation, under the PSF License Agreement.
  The licence, and those of the libraries inside: https://docs.python.org/3/license.html
"""


def pyodide_files(folder: Path | None) -> dict[str, bytes]:
    """From the unpacked package in `folder`, or with None from npm."""
    found = _from_npm() if folder is None else _from_folder(folder)
    return {_FILES[name]: data for name, data in found.items()} | {"LICENSE.txt": _LICENCE.encode()}


def _from_folder(folder: Path) -> dict[str, bytes]:
    try:
        found = {name: (folder / name).read_bytes() for name in _FILES}
        version = json.loads(found["package.json"])["version"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        reason = Text(
            "{folder} is not Pyodide’s unpacked package, which holds {files}.",
            folder=str(folder),
            files=list(_FILES),
        )
        raise Refused(reason) from error
    if version != VERSION:
        reason = Text(
            "{folder} holds Pyodide {found}, and this release needs {version}.",
            folder=str(folder),
            found=str(version),
            version=VERSION,
        )
        raise Refused(reason)
    return found


def _from_npm() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        archive = _download(Path(folder))
        digest = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
        if digest != SHA512:
            reason = Text(
                "What npm gave is not Pyodide {version}: its hash differs. Nothing was built.",
                version=VERSION,
            )
            raise Refused(reason)
        with tarfile.open(archive) as package:
            members = {name: package.extractfile(f"package/{name}") for name in _FILES}
            return {name: member.read() for name, member in members.items() if member}


def _download(folder: Path) -> Path:
    if (npm := shutil.which("npm")) is None:
        reason = Text(
            "A build fetches Pyodide with npm, which was not found. Install Node.js, "
            "or give Pyodide {version} with --pyodide FOLDER.",
            version=VERSION,
        )
        raise Refused(reason)
    done = subprocess.run(
        [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    archive = folder / f"pyodide-{VERSION}.tgz"
    if done.returncode or not archive.is_file():
        cause = " ".join(done.stderr.splitlines()[:3])
        raise Refused(Text("npm could not fetch Pyodide: {cause}", cause=cause))
    return archive
