"""Compiling a build's Python ahead. A browser would spend most of each start on it.

Only the same Python can write its bytecode, so Pyodide does the work, under Node.js.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from convalesce import Refused, Text

_SCRIPT = Path(__file__).with_name("bytecode.mjs")
_ARCHIVES = ("python.zip", "pyodide/python_stdlib.zip")


def compiled(engine: Mapping[str, bytes]) -> dict[str, bytes]:
    """The archives, with their bytecode. With no Node.js there are none, and starts are slower."""
    if (node := shutil.which("node")) is None:
        return {}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "pyodide").mkdir()
        for name, data in engine.items():
            (folder / re.sub(r"\.js$", ".mjs", name)).write_bytes(data)
        done = subprocess.run(
            [node, _SCRIPT, folder], capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2][:200]
            raise Refused(Text("Node.js could not run Pyodide: {cause}", cause=cause))
        for plugin, why in json.loads((folder / "broken.json").read_bytes()).items():
            reason = Text(
                "The plugin {plugin} cannot run in a browser. {why}", plugin=plugin, why=why
            )
            raise Refused(reason)
        return {name: (folder / name).read_bytes() for name in _ARCHIVES}
