"""A webhook of Discord's HTTP API. Its address is a secret, so no message here gives it."""

from __future__ import annotations

import asyncio
import http.client
import json
import re
import textwrap
import urllib.error
import urllib.request
from http import HTTPStatus

from convalesce import Refused, Text

PATIENCE_SECONDS = 10
_LONGEST_MESSAGE = 2000
_NO_LINK_PREVIEWS = 1 << 2
_AT_DISCORD = re.compile(
    r"https://(\w+\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?[\w=&]*)?", re.ASCII
)
_ON_THIS_COMPUTER = re.compile(r"http://(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?/[!-~]*")
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Convalesce, 1)"}
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class Unreachable(Refused):
    """It is worth trying again."""


class Webhook:
    def __init__(self, address: str) -> None:
        self._address = address.strip()
        is_local = _ON_THIS_COMPUTER.fullmatch(self._address)
        if not (is_local or _AT_DISCORD.fullmatch(self._address)):
            told = Text(
                "That is not the address of a Discord webhook. In the channel's settings, choose "
                "Integrations, Webhooks, then Copy Webhook URL."
            )
            raise Refused(told)
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({} if is_local else None)
        )
        self._pause = 0.0

    async def check(self) -> None:
        await self._ask(self._address, None)

    async def post(self, content: str) -> None:
        body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        # Without `wait`, Discord does not say if it drops the message.
        address = f"{self._address}{'&' if '?' in self._address else '?'}wait=true"
        if (
            status := await self._ask(address, json.dumps(body).encode())
        ) >= HTTPStatus.BAD_REQUEST:
            raise Refused(Text("Discord refused a message (HTTP {status}).", status=status))

    async def _ask(self, address: str, body: bytes | None) -> int:
        status: int = HTTPStatus.TOO_MANY_REQUESTS
        while status == HTTPStatus.TOO_MANY_REQUESTS:
            await asyncio.sleep(self._pause)
            request = urllib.request.Request(address, body, _HEADERS)
            try:
                status, self._pause = await asyncio.to_thread(self._send, request)
            except (OSError, ValueError, LookupError, http.client.HTTPException):
                raise Unreachable(Text("Discord does not answer.")) from None
        if status in _GONE:
            raise Refused(
                Text("Discord no longer has this webhook. Make another, and connect again.")
            )
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR and status != HTTPStatus.NOT_IMPLEMENTED:
            raise Unreachable(Text("Discord does not answer."))
        return status

    def _send(self, request: urllib.request.Request) -> tuple[int, float]:
        """The status, and the seconds for which Discord wants no other request."""
        try:
            response = self._opener.open(request, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            if response.status == HTTPStatus.TOO_MANY_REQUESTS:
                return response.status, float(json.load(response)["retry_after"])
            is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
            pause = response.headers.get("X-RateLimit-Reset-After", 0) if is_spent else 0
            return response.status, float(pause)


def messages_of(markdown: str) -> list[str]:
    """As few as Discord's limit allows, cut between lines where that can be."""
    messages = [""]
    for line in markdown.strip().splitlines():
        for piece in textwrap.wrap(line, _LONGEST_MESSAGE) or [""]:
            if len(messages[-1]) + len(piece) > _LONGEST_MESSAGE:
                messages.append("")
            messages[-1] += f"{piece}\n"
    return list(filter(None, map(str.strip, messages)))
