"""So much in so many seconds."""

import time


class Allowance:
    """It starts full, and fills again at an even pace. The last thing taken may overdraw it."""

    def __init__(self, amount: float, seconds: float) -> None:
        self._seconds, self._seconds_each = seconds, seconds / amount
        self._empty_at = time.monotonic() - seconds

    @property
    def is_spent(self) -> bool:
        return self._empty_at > time.monotonic()

    def take(self, amount: float) -> None:
        when_full = time.monotonic() - self._seconds
        self._empty_at = max(self._empty_at, when_full) + amount * self._seconds_each
