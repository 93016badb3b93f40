"""Knowing a deleted token again. Undo makes a copy of it, in which every id is new."""

from __future__ import annotations

from collections import deque

from convalesce_bridge.tabletops.planarally.shapes import Shape

_MOST_KEPT = 200


class Wastebasket:
    def __init__(self) -> None:
        self._deleted: deque[Shape] = deque(maxlen=_MOST_KEPT)
        self._earlier_keys: dict[str, tuple[str, ...]] = {}

    def deleted(self, shape: Shape) -> None:
        self._deleted.appendleft(shape)

    def added(self, shape: Shape) -> None:
        if old := next((old for old in self._deleted if _looks(old) == _looks(shape)), None):
            self._deleted.remove(old)
            if old["uuid"] != shape["uuid"]:
                self._earlier_keys[shape["uuid"]] = (old["uuid"], *self.keys_before(old["uuid"]))

    def keys_before(self, key: str) -> tuple[str, ...]:
        return self._earlier_keys.get(key, ())


def _looks(shape: Shape) -> list[object]:
    """Rights count, so that a player cannot make a token pass for one of the GM's."""
    trackers = sorted(tracker["name"] for tracker in shape["trackers"])
    rights = shape["anyone_edits"], sorted(shape["editors"])
    return [shape["name"], shape["kind"], shape["place"], trackers, rights]
