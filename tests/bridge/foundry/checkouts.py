"""The game systems' own code, served from checkouts outside the repository.

See docs/developing/testing.md.
"""

import contextlib
import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

FOLDER = os.environ.get("FOUNDRY_SYSTEMS")
REAL = pytest.param(
    "real",
    marks=pytest.mark.skipif(not FOLDER, reason="FOUNDRY_SYSTEMS names no folder of checkouts"),
)


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if not self.path.endswith(".less"):
            return super().do_GET()
        # CoC7 imports its styles, for its bundler.
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.send_header("Content-Length", "0")
        return self.end_headers()

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serve_checkouts():
    handler = functools.partial(_Files, directory=FOLDER)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{files.server_port}"
        finally:
            files.shutdown()
