"""One client's conversation."""

from __future__ import annotations

import functools
import logging
import typing
from collections.abc import Callable, Generator, Iterator
from typing import Literal

import attrs
from attrs import frozen

from convalesce import Refused, Text
from convalesce.campaign import (
    TERMINAL,
    Busy,
    Invalid,
    Json,
    PluginFault,
    Rules,
    StorageError,
    gm_only,
    require_language,
    with_suggestion,
)
from convalesce_bridge.extensions import Method
from convalesce_bridge.offers import blaming, offered
from convalesce_bridge.session import limits, methods, rpc
from convalesce_bridge.session.guest import Guest
from convalesce_bridge.session.hub import Hub, Member
from convalesce_bridge.session.messages import Background, Client, Close, Job, Outgoing, Send, Steps

logger = logging.getLogger(__name__)

_FAILED = Text("The server failed; its terminal has the details.")


@frozen(eq=False)
class Task:
    """What a message asks for. One that is "instant" does not touch the campaign.

    With `may_retry`, `run` lets `Busy` through if the file is locked, and may then be called again.
    """

    pace: Literal["instant", "quick", "slow"]
    run: Callable[[bool], list[Outgoing]]


@frozen
class _Hello:
    token: str
    language: str | None = None


class Session:
    """With no `hub`, the client asked for a campaign that is not here, and no token is right."""

    def __init__(self, hub: Hub | None, client: Client) -> None:
        self._hub, self._client = hub, client
        self.guest: Guest | None = None
        """None until a valid hello."""
        self._in_background = 0

    def receive(self, message: str | bytes) -> list[Outgoing]:
        """All that comes of a message. A transport that has threads uses `read` instead."""
        earlier = self._hub.catch_up() if self._hub and self._hub.is_behind() else []
        return earlier + self.read(message).run(False)

    def read(self, message: str | bytes) -> Task:
        request = None
        try:
            request = rpc.parse(message)
            return self._task(self.guest, request) if self.guest else self._greeting(request)
        except Refused as refusal:
            refused = self._refuse(
                request.id if request else getattr(refusal, "request_id", None), refusal
            )
            return Task("instant", lambda _: refused)

    def close(self) -> list[Outgoing]:
        if self.guest is None:
            return []
        self.guest.hub.members.discard(self.guest.member)
        return [message for callback in self.guest.on_close for message in callback()]

    def _greeting(self, request: rpc.Request) -> Task:
        if request.method != "hello":
            raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("The first message must be hello."))
        hello: _Hello = rpc.read_params(request, _Hello)
        hub, wrong = self._hub, Text("This token is wrong, or was revoked.")
        if hub is None:
            raise rpc.ProtocolError(rpc.UNAUTHORISED, wrong)

        def admit() -> Json:
            if (token := hub.tokens.find(hello.token)) is None:
                raise rpc.ProtocolError(rpc.UNAUTHORISED, wrong)
            if not hub.tokens.is_live(token):
                ended = Text("This link's character has left the campaign.")
                raise rpc.ProtocolError(rpc.UNAUTHORISED, ended)
            if hello.language is not None:
                require_language(hello.language, hub.campaign.installed.languages)
            others = sum(member.token.id == token.id for member in tuple(hub.members))
            if others >= limits.CONNECTIONS_PER_PLAYER and not token.viewer.gm:
                reason = Text(
                    "A player may have {limit} connections at most.",
                    limit=limits.CONNECTIONS_PER_PLAYER,
                )
                raise rpc.ProtocolError(rpc.TOO_MANY, reason)
            guest = Guest(hub, Member(self._client, token, hello.language))
            shown = guest.show()
            hub.members.add(guest.member)
            self.guest = guest
            return shown

        def answer(may_retry: bool) -> list[Outgoing]:
            reply = self._answer(hub, attrs.evolve(request, wants_reply=True), admit, may_retry)
            return reply + (hub.warnings_for(self.guest.member) if self.guest else [])

        return Task("slow" if methods.is_crowded(hub.campaign) else "quick", answer)

    def _task(self, guest: Guest, request: rpc.Request) -> Task:
        guest.count_message()
        if request.method == "board.ping":  # A page cannot send a websocket's own pings.
            return Task("instant", lambda _: [self._reply(request, {})])
        known = methods_of(guest.campaign.rules)
        if request.method not in known:
            unknown = Text("There is no method {name}.", name=request.method[:60])
            raise rpc.ProtocolError(
                rpc.METHOD_NOT_FOUND, with_suggestion(unknown, request.method, known)
            )
        plugin, method = known[request.method]
        if not (method.players or guest.gm):
            raise gm_only(request.method)
        params = rpc.read_params(request, params_of(method))

        def call() -> Json:
            if guest.member not in guest.hub.members:
                raise rpc.ProtocolError(rpc.UNAUTHORISED, Text("This token was revoked."))
            if plugin is None:
                return method.handler(guest, params)
            with blaming(plugin, method.name):
                return method.handler(guest, params)

        slow = method.slow(guest, params) if callable(method.slow) else method.slow
        # While a skip waits for a roll, any command may set it going again.
        slow = slow or guest.campaign.world.skip is not None
        return Task(
            "slow" if slow else "quick", functools.partial(self._answer, guest.hub, request, call)
        )

    def _answer(
        self, hub: Hub, request: rpc.Request, work: Callable[[], Json], may_retry: bool
    ) -> list[Outgoing]:
        """The reply comes after the news of what the request changed."""
        answer: list[Outgoing]
        try:
            result = work()
            if isinstance(result, Background):
                answer = [self._start_in_background(request, result.steps)]
            elif isinstance(result, Generator):
                answer = [Job(self._steps(request, result))]
            else:
                answer = [self._reply(request, result)] * request.wants_reply
        except Exception as error:
            if may_retry and isinstance(error, Busy):
                raise
            answer = [*self._refuse(request.id, error)]
        return hub.news() + answer

    def _start_in_background(self, request: rpc.Request, work: Steps) -> Job:
        if self._in_background >= limits.BACKGROUND_CALLS:
            reason = Text(
                "One connection may run {limit} forecasts at once. Wait for one to end.",
                limit=limits.BACKGROUND_CALLS,
            )
            raise rpc.ProtocolError(rpc.TOO_MANY, reason)

        def counted() -> Steps:
            try:
                return (yield from work)
            finally:
                self._in_background -= 1

        self._in_background += 1
        return Job(self._steps(request, counted()), in_background=True)

    def _steps(self, request: rpc.Request, work: Steps) -> Iterator[Send | None]:
        try:
            result = yield from work
            yield from [self._reply(request, result)] * request.wants_reply
        except Exception as error:
            yield from (each for each in self._refuse(request.id, error) if isinstance(each, Send))

    def _reply(self, request: rpc.Request, result: Json) -> Send:
        return Send([self._client], rpc.success(request.id, result))

    def _refuse(self, request_id: Json, error: Exception) -> list[Outgoing]:
        if not isinstance(error, Refused):
            logger.error("A request failed", exc_info=error)
            error = rpc.ProtocolError(rpc.INTERNAL_ERROR, _FAILED)
        guest = self.guest
        if guest is None:
            reason = "Try again." if isinstance(error, StorageError) else str(error)
            code = rpc.CLOSE_UNAUTHORISED if rpc.code_of(error) == rpc.UNAUTHORISED else 1008
            told = Send([self._client], rpc.failure(request_id, error, reason))
            return [told, Close(self._client, code, "hello refused")]
        reason = guest.say.reason(error)
        if isinstance(error, PluginFault | StorageError) and not guest.gm:
            logger.error("%s", reason)  # It may hold a path, or an NPC's numbers.
            reason = guest.say(_FAILED)
        elif isinstance(error, Invalid) and error.field:
            typed = guest.campaign.translator(guest.say.language + TERMINAL).reason(error)
            return [Send([self._client], rpc.failure(request_id, error, typed, reason))]
        return [Send([self._client], rpc.failure(request_id, error, reason))]


@functools.lru_cache(64)
def methods_of(rules: Rules) -> dict[str, tuple[str | None, Method]]:
    """The session's own methods, then those of the plugins that are on, each with its plugin."""
    found: dict[str, tuple[str | None, Method]] = {m.name: (None, m) for m in methods.METHODS}
    for plugin, method in offered(rules, "socket_methods", Method):
        if found.setdefault(method.name, (plugin, method))[1] is not method:
            logger.warning("The method %s of the plugin %s is taken.", method.name, plugin)
    return found


@functools.lru_cache(1024)
def params_of(method: Method) -> type:
    hint = typing.get_type_hints(method.handler).get("params")
    return hint if hint and attrs.has(hint) else dict[str, Json]
