"""One open campaign and its clients, in a worker that has no thread and no socket."""

from __future__ import annotations

import contextlib
from collections import deque
from collections.abc import Iterable

from attrs import Factory, define

from convalesce import Refused
from convalesce.campaign import Campaign, Json
from convalesce_bridge.session import rpc
from convalesce_bridge.session.hub import Hub
from convalesce_bridge.session.messages import Close, Job, Outgoing, Send
from convalesce_bridge.session.session import Session

# How long a job runs before the worker looks for messages. A click waits for no more than this.
_SLICE_SECONDS = 0.008


@define
class _Client:
    session: Session
    unread: deque[str] = Factory(deque)
    jobs: list[Job] = Factory(list)

    @property
    def can_be_heard(self) -> bool:
        return bool(self.unread) and all(job.in_background for job in self.jobs)


class Room:
    """Work is done a step at a time, so that each can be stored before anyone hears of it."""

    def __init__(self, name: str, campaign: Campaign) -> None:
        self.hub = Hub(name, campaign)
        self._clients: dict[int, _Client] = {}
        self._outbox: list[Json] = []
        self._last_read: tuple[int, str] | None = None

    @property
    def is_busy(self) -> bool:
        return any(client.unread or client.jobs for client in self._clients.values())

    def connect(self, number: int) -> None:
        self._clients[number] = _Client(Session(self.hub, number))

    def receive(self, number: int, text: str) -> None:
        if client := self._clients.get(number):
            client.unread.append(text)

    def disconnect(self, number: int) -> None:
        """Its jobs end with it, which is how a forecast is cancelled."""
        if client := self._clients.pop(number, None):
            self._post(client, client.session.close())

    def step(self) -> None:
        """Read one message, or if none waits go on with one job. Clients take turns."""
        clients = self._clients.items()
        speakers = [number for number, client in clients if client.can_be_heard]
        workers = [number for number, client in clients if client.jobs]
        for number in (speakers or workers)[:1]:
            client = self._clients[number] = self._clients.pop(number)
            if speakers:
                self._last_read = number, (text := client.unread.popleft())
                self._post(client, client.session.receive(text))
            else:
                self._post(client, client.jobs.pop(0).run_for(_SLICE_SECONDS))

    def collect(self) -> dict[str, Json]:
        """What to tell clients once the file is stored, and whom to refuse if it cannot be."""
        self._post(None, self.hub.news())
        outbox, self._outbox = self._outbox, []
        asker, self._last_read = self._last_read, None
        return {"outbox": outbox, "asker": asker and {"client": asker[0], "id": _id_of(asker[1])}}

    def _post(self, client: _Client | None, outgoing: Iterable[Outgoing]) -> None:
        for item in outgoing:
            if isinstance(item, Send):
                self._outbox += [{"client": to, "text": item.text} for to in item.clients]
            elif isinstance(item, Close):
                assert isinstance(item.client, int)
                self._outbox.append({"client": item.client, "code": item.code})
                self.disconnect(item.client)
            elif isinstance(item, Job):
                assert client is not None
                client.jobs.append(item)


def _id_of(message: str) -> Json:
    with contextlib.suppress(Refused):
        return rpc.parse(message).id
    return None
