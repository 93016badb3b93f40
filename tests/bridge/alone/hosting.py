"""A stand-in for the files that Foundry's server sends and takes."""

import contextlib
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.bridge import foundry

# Neither is a secure context, like a Foundry on plain http. The browser is told where they are.
LENDING, REAL = "lending.test", "foundry.test"
ASSETS = "assets.test"
_HERE = Path(__file__).parent
_STANDIN = Path(foundry.__file__).parent / "standin"


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        if path == "/lender.html":
            return str(_HERE / "lender.html")
        if path == "/module/engine/engine.js" and self.headers["Host"].startswith(LENDING):
            return str(_HERE / "lent-engine.js")
        ours = path.startswith(("/module/", "/prefix/worlds/"))
        self.directory = self.server.folder if ours else _STANDIN
        return super().translate_path(path)

    def guess_type(self, path):
        """As in Foundry 14, a module's page is never shown as one."""
        is_modules_page = self.path.startswith("/module/") and path.endswith(".html")
        return "text/plain" if is_modules_page else super().guess_type(path)

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def do_PUT(self):
        path = Path(self.translate_path(self.path))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """Tests close tabs in the middle of a download."""


@contextlib.contextmanager
def hosting(folder):
    """Serve `module/` and `prefix/worlds/` from this folder, and yield the port."""
    with _Server(("127.0.0.1", 0), _Files) as server:
        server.folder = folder
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()
