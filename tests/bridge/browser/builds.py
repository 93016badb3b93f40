"""Builds for tests, and a static host for them."""

import contextlib
import functools
import http.server
import os
import threading
from pathlib import Path
from unittest import mock

from convalesce_bridge.browser import bytecode
from tests.browser import skip_or_fail

_INSTALLED = Path(__file__).parents[3] / ".ci" / "node_modules" / "pyodide"


def pyodide_folder():
    folder = Path(os.environ.get("PYODIDE", _INSTALLED))
    if not folder.is_dir():
        skip_or_fail("Pyodide was not found; run `npm install` in .ci, or name it in PYODIDE")
    return folder


def uncompiled():
    """Build as if with no Node.js. It saves 12 seconds, and adds 4 to each start of the engine."""
    return mock.patch.object(bytecode, "compiled", return_value={})


class _Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Server(http.server.ThreadingHTTPServer):
    request_queue_size = 128  # A page asks for all its scripts at once.

    def handle_error(self, *_):
        """Tests close pages in the middle of a download."""


@contextlib.contextmanager
def hosting(folder, port=0):
    """Serve a folder with Python's own static server, and yield its address."""
    with _Server(("127.0.0.1", port), functools.partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
