"""What many runs made of one figure."""

from collections.abc import Mapping
from typing import NamedTuple

FIGURES = ("supporters", "treasury", "notoriety", "rank")


class Spread(NamedTuple):
    p10: int
    p50: int
    p90: int
    mean: float


def spread(counts: Mapping[int, int]) -> Spread:
    """`counts` has how often each value came. A percentile is by nearest rank, so it is a value that some run had."""
    runs, seen = sum(counts.values()), 0
    found: list[int] = []
    for value in sorted(counts):
        seen += counts[value]
        found += [value for percent in (10, 50, 90)[len(found) :] if seen * 100 >= percent * runs]
    return Spread(found[0], found[1], found[2], sum(value * count for value, count in counts.items()) / runs)
