"""Where weeks and values fall in a chart's picture."""

from collections.abc import Iterable
from itertools import count, groupby
from math import ceil
from typing import NamedTuple

from rebellion.gold import GP
from rebellion.sheet.ranks import RANKS
from rebellion.sheet.state import MAX_NOTORIETY, Sheet

WIDTH, LEFT, RIGHT = 350, 36, 282
TOP, FLOOR = 12, 150


class Tick(NamedTuple):
    at: float
    text: str


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`."""
    return next(step for power in count() for base in (1, 2, 5) if (step := int(base * 10**power)) >= least)


def _short(value: int) -> str:
    """Such as "12k", so that it fits beside the axis."""
    for size, letter in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if value >= size:
            return f"{value / size:g}{letter}"
    return str(value)


class Plot:
    def __init__(self, first: int, last: int, highest: float) -> None:
        self.first, self.last = first, last
        self.step = _round_step(max(highest, 4) / 4)
        self.top = max(highest * 1.05, 4)
        self.slot = (RIGHT - LEFT) / (last - first + 1)

    def x(self, week: float) -> float:
        return round(LEFT + (week - self.first + 0.5) * self.slot, 1)

    def y(self, value: float) -> float:
        return round(FLOOR - (FLOOR - TOP) * value / self.top, 1)

    def points(self, values: Iterable[tuple[float, float]]) -> str:
        left, slot, scale = self.x(0), self.slot, (FLOOR - TOP) / self.top
        return " ".join([f"{left + week * slot:.1f},{FLOOR - value * scale:.1f}" for week, value in values])

    def stairs(self, values: list[float]) -> str:
        """One value for each week, held for all of it."""
        corners, edge = [], self.first - 0.5
        for value, weeks in groupby(values):
            end = edge + len(list(weeks))
            corners += [(edge, value), (end, value)]
            edge = end
        return self.points(corners)

    @property
    def levels(self) -> list[Tick]:
        return [Tick(self.y(value), _short(value)) for value in range(0, int(self.top) + 1, self.step)]

    @property
    def weeks(self) -> list[Tick]:
        step = _round_step((8 + 7 * len(str(self.last))) / self.slot)
        start = ceil(self.first / step) * step
        return [Tick(self.x(week), str(week)) for week in range(start, self.last + 1, step)]

    def labels(self, named: Iterable[tuple[float, str]]) -> list[Tick]:
        """Beside the right edge. One that would overlap an earlier one is left out."""
        found: list[Tick] = []
        for value, text in named:
            if value <= self.top and all(abs(self.y(value) - other.at) >= 13 for other in found):
                found.append(Tick(self.y(value), text))
        return found


def limits_of(figure: str, sheet: Sheet) -> list[tuple[float, str]]:
    """The values that matter for a figure, the most important first."""
    if figure == "supporters":
        ranks = sorted(range(2, sheet.max_rank + 1), key=lambda rank: abs(rank - sheet.rank - 0.9))
        return [(RANKS[rank].supporters, f"Rank {rank}") for rank in ranks]
    return [(sheet.min_treasury / GP, "Minimum")] if figure == "treasury" else [(MAX_NOTORIETY, "Maximum")]
