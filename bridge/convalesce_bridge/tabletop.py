"""The public API for adding a tabletop. Give a `Tabletop` from the `tabletops` hook.

Your code moves tokens over your wire. Convalesce links them to characters, turns edits into
commands, hides NPCs, reconciles and reconnects.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from attrs import field, frozen

from convalesce import Audience, Badge, Text

__all__ = ["Gauge", "Reports", "Tabletop", "Token", "Wire"]


@frozen
class Gauge:
    """A number on a token, known by its label. A `maximum` of 0 means that it has none.

    The flags are those of the plugin's `Bar`. They say how to draw a new gauge, and need not be
    reported. With a `key`, the tabletop's own id for it, a gauge is followed when it is renamed.
    """

    label: str
    value: int
    maximum: int = 0
    public: bool = False
    vital: bool = False
    burden: bool = False
    key: str = field(default="", kw_only=True, eq=False)
    audience: Audience = field(default="all", kw_only=True, eq=False)


@frozen(kw_only=True)
class Token:
    """Something on the tabletop that may stand for a character. Its `key` never changes.

    An `obstacle` says why you cannot write to it, and what the GM can do about that. A token
    that `players_edit` is never linked to an NPC by its name alone. It takes over the link of a
    token that it `formerly` was: one that was deleted and restored, or another face of it.
    """

    key: str
    name: str
    gauges: Sequence[Gauge] = ()
    defeated: bool = False
    players_edit: bool = False
    obstacle: Text | None = None
    formerly: Sequence[str] = ()


class Reports(Protocol):
    """What you tell Convalesce, from the event loop and in the order in which it happened."""

    def tokens(self, tokens: Iterable[Token]) -> None:
        """These are all the tokens within reach: on connecting, and when one comes or goes."""

    def edited(self, before: Token, after: Token) -> None:
        """Someone else has just changed a token."""

    def combat(self, *, started: bool) -> None:
        """A combat has just started, or ended."""

    def round(self, combat: str, number: int, *, first: bool = False) -> None:
        """The combat of this name is at this round. With `first`, it starts afresh there."""

    def order(self, numbers: Mapping[str, int | None], acting: str | None) -> None:
        """By key, the initiative of each token in the combat, or None; and whose go it is."""

    def notice(self, text: Text, *, aloud: bool = True) -> None:
        """Tell the GM, and if `aloud` the table, once. It stands until you next report tokens."""


class Wire(Protocol):
    """An open connection. If it is lost, raise `Refused` with the reason, or an `OSError`."""

    async def listen(self) -> None:
        """Report what happens, until the connection ends."""

    async def show(self, token: Token, badges: Sequence[Badge]) -> Token | None:
        """Write these gauges, the defeated mark and the badges, whose labels are strings.

        Add the gauges that are missing, and leave all others alone. Return the token as it then
        stands, with an `obstacle` if the tabletop turned you down. Return None if you wrote
        nothing, because it has just gone or changed.
        """

    async def say(self, lines: Sequence[str]) -> None:
        """Put one message in the chat that everyone reads, as text and never as markup."""


class Tabletop(Protocol):
    """A kind of tabletop. Every command may ask for it, so import your libraries in `open`."""

    @property
    def name(self) -> str:
        """One lowercase word, as in `convalesce tabletop NAME connect ADDRESS`."""

    def open(self, address: str, reports: Reports) -> AbstractAsyncContextManager[Wire]:
        """Connect, and report the tokens before giving the wire.

        The address is what the user gave to `connect`. It never enters the campaign file, so it
        may hold a secret.
        """
