"""A look at a tabletop that plays nothing and moves no bar, for the terminal."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Iterable, Iterator, Mapping

from convalesce import Refused, Text
from convalesce_bridge.tabletop import Tabletop, Token

_PATIENCE_SECONDS = 60


class Survey:
    """The `Reports` of a connection that is closed as soon as it is open."""

    def __init__(self) -> None:
        self.found: list[Token] = []
        self.notices: list[Text] = []

    def tokens(self, tokens: Iterable[Token]) -> None:
        self.found = list(tokens)

    def notice(self, text: Text, *, aloud: bool = True) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def edited(self, before: Token, after: Token) -> None:
        """The server plays it."""

    def combat(self, *, started: bool) -> None:
        """The server plays it."""

    def round(self, combat: str, number: int, *, first: bool = False) -> None:
        """The server plays it."""

    def order(self, numbers: Mapping[str, int | None], acting: str | None) -> None:
        """The server plays it."""


async def survey(tabletop: Tabletop, address: str) -> Survey:
    reports = Survey()
    with failures_as_refusals():
        async with asyncio.timeout(_PATIENCE_SECONDS), tabletop.open(address, reports):
            return reports


@contextlib.contextmanager
def failures_as_refusals() -> Iterator[None]:
    """A tabletop's code is anyone's, and may raise anything."""
    try:
        yield
    except Exception as raised:
        error: Exception = raised
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, Refused):
            raise error from None
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise Refused(Text("The connection failed ({cause}).", cause=cause)) from error
