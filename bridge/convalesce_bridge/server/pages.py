"""The files of the board and of the home page, over HTTP."""

import functools
from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

# They are served as one folder, so that the home page can use the board's scripts and styles.
_STATIC = [Path(__file__).parent.parent / page / "static" for page in ("board", "home")]

# Not `mimetypes`: some Windows registries call scripts plain text, and browsers then refuse them.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Cache-Control": "no-cache",  # After an upgrade, no old script may meet the new server.
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def respond_with_file(connection: ServerConnection, request: Request) -> Response:
    file = _files().get(request.path.partition("?")[0])
    if request.method not in ("GET", "HEAD"):
        response = connection.respond(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n")
        response.headers["Allow"] = "GET, HEAD"
    elif file is None:
        response = connection.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
    else:
        response = connection.respond(HTTPStatus.OK, "")
        response.body = file.read_bytes()
        del response.headers["Content-Type"], response.headers["Content-Length"]
        response.headers["Content-Type"] = _CONTENT_TYPES[file.suffix]
        response.headers["Content-Length"] = str(len(response.body))
    response.headers.update(_HEADERS)
    if request.method == "HEAD":
        response.body = b""
    return response


@functools.cache
def _files() -> dict[str, Path]:
    """Every file by its address. A request is only ever a key here, so it can name no other."""
    served = {
        f"/{file.relative_to(folder).as_posix()}": file
        for folder in _STATIC
        for file in folder.rglob("*")
        if file.suffix in _CONTENT_TYPES
    }
    return served | {"/": served["/index.html"]}
