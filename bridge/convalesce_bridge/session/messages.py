"""What a session gives its transport to do."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import TypeAlias

from attrs import frozen

from convalesce.campaign import Revision, View

Client: TypeAlias = Hashable
"""Whatever the transport knows a client by."""


@frozen
class Send:
    clients: Sequence[Client]
    text: str


@frozen
class Close:
    client: Client
    code: int
    reason: str


@frozen(eq=False)
class Job:
    """Long work that no longer needs the campaign. Run it in steps, or in a thread, or drop it."""

    steps: Iterator[Send | None]


@frozen(eq=False)
class Changed:
    """For tabletops, which follow a campaign without being its clients."""

    revision: Revision
    view: View


Outgoing: TypeAlias = Send | Close | Job | Changed
