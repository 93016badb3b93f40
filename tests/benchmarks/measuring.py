"""Ratios. Both sides are measured turn about, so that a busy moment weighs on both."""

import statistics
import time
import tracemalloc
from typing import NamedTuple


class Ratio(NamedTuple):
    work: str
    measured: float
    baseline: float
    limit: float
    unit: str = "ms"

    @property
    def holds(self):
        return self.measured <= self.limit * self.baseline

    def __str__(self):
        verdict = "" if self.holds else "  OVER"
        figures = f"{self.measured:.4g} / {self.baseline:.4g} {self.unit}"
        ratio = self.measured / self.baseline
        return f"{self.work:<52} {ratio:>6.2f}x  (at most {self.limit:g}x; {figures}){verdict}"


def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def medians(*works, rounds):
    """The median milliseconds of each."""
    samples = [[timed(work) for work in works] for _ in range(rounds + 1)][1:]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()
