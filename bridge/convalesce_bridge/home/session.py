"""One page's conversation with the home."""

from __future__ import annotations

import hmac
import logging
import typing

from attrs import frozen

from convalesce import Refused, Text
from convalesce.campaign import Json, require_language, with_suggestion
from convalesce_bridge.home import backups, campaigns, games, program, tabletops, transfers
from convalesce_bridge.home.home import Handler, Home, Visitor
from convalesce_bridge.session import rpc
from convalesce_bridge.session.messages import Client, Close, Send

logger = logging.getLogger(__name__)

_METHODS: dict[str, Handler] = {
    **games.METHODS,
    **campaigns.METHODS,
    **backups.METHODS,
    **transfers.METHODS,
    **tabletops.METHODS,
    **program.METHODS,
}


@frozen
class _Hello:
    token: str
    language: str | None = None


class HomeSession:
    def __init__(self, home: Home, client: Client) -> None:
        self._home, self._client = home, client
        self.visitor: Visitor | None = None
        """None until a valid hello, which touches no file."""

    def receive(self, message: str | bytes) -> list[Send | Close]:
        request = None
        try:
            request = rpc.parse(message)
            result = self._call(self.visitor, request) if self.visitor else self._greet(request)
            return [Send([self._client], rpc.success(request.id, result))] * request.wants_reply
        except Exception as error:
            return self._refuse(request.id if request else None, error)

    def _greet(self, request: rpc.Request) -> Json:
        if request.method != "hello":
            raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("The first message must be hello."))
        home = self._home
        hello: _Hello = rpc.read_params(request, _Hello)
        if not hmac.compare_digest(hello.token.encode(errors="replace"), home.token.encode()):
            raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("This token is wrong, or was revoked."))
        if hello.language is not None:
            require_language(hello.language, home.installed.languages)
        self.visitor = Visitor(home, hello.language or home.language)
        return {
            "language": self.visitor.language,
            "languages": home.installed.languages,
            "installed": home.server is not None,
        }

    def _call(self, visitor: Visitor, request: rpc.Request) -> Json:
        if request.method == "board.ping":
            return {}
        known = _METHODS | self._home.methods
        if (handler := known.get(request.method)) is None:
            unknown = Text("There is no method {name}.", name=request.method[:60])
            raise rpc.ProtocolError(
                rpc.METHOD_NOT_FOUND, with_suggestion(unknown, request.method, known)
            )
        return handler(visitor, rpc.read_params(request, typing.get_type_hints(handler)["params"]))

    def _refuse(self, request_id: Json, error: Exception) -> list[Send | Close]:
        refusal = _as_refusal(error)
        reason = self.visitor.say.reason(refusal) if self.visitor else str(refusal)
        told = Send([self._client], rpc.failure(request_id, refusal, reason))
        if self.visitor:
            return [told]
        code = rpc.CLOSE_UNAUTHORISED if rpc.code_of(refusal) == rpc.UNAUTHORISED else 1008
        return [told, Close(self._client, code, "hello refused")]


def _as_refusal(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    if isinstance(error, OSError):
        file, cause = str(error.filename or ""), error.strerror or str(error)
        return Refused(Text("Could not use {file}: {cause}", file=file, cause=cause))
    logger.error("A request failed", exc_info=error)
    failed = Text("The server failed; its terminal has the details.")
    return rpc.ProtocolError(rpc.INTERNAL_ERROR, failed)
