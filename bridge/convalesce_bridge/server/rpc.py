"""JSON-RPC 2.0 messages, and the table of methods."""

from __future__ import annotations

import typing
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from attrs import define, frozen

from convalesce.api.errors import Forbidden, Invalid, Refused
from convalesce.api.fields import Json
from convalesce.api.names import with_suggestion
from convalesce.api.text import Text
from convalesce.host import codec
from convalesce.host.documents import parse_json

if TYPE_CHECKING:
    from convalesce_bridge.server.peer import Peer

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
REFUSED = -32000
FORBIDDEN = -32001
UNAUTHORISED = -32002
TOO_MANY = -32003

CLOSE_UNAUTHORISED = 4001

Handler: TypeAlias = Callable[["Peer", Any], Awaitable[Json]]
H = TypeVar("H", bound=Handler)


class ProtocolError(Refused):
    """A refusal with a JSON-RPC code of its own."""

    def __init__(self, code: int, reason: Text, request_id: Json = None) -> None:
        super().__init__(reason)
        self.code = code
        self.request_id = request_id


class Encoded(str):
    """A result that is JSON already."""

    __slots__ = ()


@frozen
class NoParams:
    pass


@define
class Request:
    """A request without an id is a notification: it is carried out, and only errors are told."""

    method: str
    params: Json
    id: Json
    wants_reply: bool


@frozen
class Method:
    handler: Handler
    params: type
    players: bool
    background: bool


METHODS: dict[str, Method] = {}


def method(name: str, *, players: bool = False, background: bool = False) -> Callable[[H], H]:
    """Register `async def handler(peer, params)`. The type of `params` is read strictly.

    A method is the GM's unless it says otherwise. One that runs in the `background` does not
    hold up later messages on its connection.
    """

    def register(handler: H) -> H:
        METHODS[name] = Method(
            handler, typing.get_type_hints(handler)["params"], players, background
        )
        return handler

    return register


def find_method(name: str) -> Method:
    if name not in METHODS:
        unknown = Text("There is no method {name}.", name=name[:60])
        raise ProtocolError(METHOD_NOT_FOUND, with_suggestion(unknown, name, METHODS))
    return METHODS[name]


def parse(message: str | bytes) -> Request:
    if not isinstance(message, str):
        raise ProtocolError(PARSE_ERROR, Text("Send JSON in text frames."))
    try:
        body = parse_json(message, "message")
    except Invalid as error:
        raise ProtocolError(PARSE_ERROR, error.reason) from error
    if not isinstance(body, dict):
        raise ProtocolError(INVALID_REQUEST, Text("A message is one JSON object."))
    request_id = body.get("id")
    if not (request_id is None or type(request_id) in (int, float, str)):
        raise ProtocolError(INVALID_REQUEST, Text("id: expected a number or a string."))
    if body.get("jsonrpc") != "2.0":
        raise ProtocolError(INVALID_REQUEST, Text("jsonrpc: expected “2.0”."), request_id)
    if not isinstance(body.get("method"), str):
        raise ProtocolError(INVALID_REQUEST, Text("method: expected a string."), request_id)
    return Request(body["method"], body.get("params", {}), request_id, "id" in body)


def read_params(request: Request, cls: type[Any]) -> Any:
    if not isinstance(request.params, dict):
        raise Invalid(Text("params: expected an object."), field="params")
    return codec.read(request.params, cls, "params")


def success(request_id: Json, result: Json) -> str:
    encoded = result if isinstance(result, Encoded) else codec.dumps(result)
    return f'{{"jsonrpc":"2.0","id":{codec.dumps(request_id)},"result":{encoded}}}'


def failure(request_id: Json, refusal: Refused, message: str) -> str:
    match refusal:
        case ProtocolError():
            code = refusal.code
        case Invalid():
            code = INVALID_PARAMS
        case _:
            code = FORBIDDEN if isinstance(refusal, Forbidden) else REFUSED
    error = {"code": code, "message": message, "data": {"field": refusal.field}}
    return codec.dumps({"jsonrpc": "2.0", "id": request_id, "error": error})


def notification(name: str, params: Json) -> str:
    return codec.dumps({"jsonrpc": "2.0", "method": name, "params": params})
