"""The pictures of a forecast."""

from typing import NamedTuple

from campaigns.core.plot import Plot, Tick, limits_of
from rebellion.forecast.spread import Spread
from rebellion.gold import GP, amount
from rebellion.sheet.state import Sheet


class Range(NamedTuple):
    figure: str
    low: str
    high: str
    now: str
    places: tuple[int, ...]  # of those three, in percent of the bar


class Chart(NamedTuple):
    figure: str
    plot: Plot
    band: str
    line: str
    limits: list[Tick]
    rows: list[tuple[int, str, str, str]]  # each week, with its low, middle and high


def _text(figure: str, value: int) -> str:
    return amount(value) if figure == "treasury" else f"{value:,}"


def range_bar(figure: str, likely: Spread, now: int) -> Range:
    low, high = likely.p10, likely.p90
    least, most = min(low, now), max(high, now)
    places = tuple(round(18 + 64 * (v - least) / (most - least)) if most > least else 50 for v in (low, high, now))
    return Range(figure, _text(figure, low), _text(figure, high), _text(figure, now), places)


def fan_chart(figure: str, sheet: Sheet, weeks: list[Spread]) -> Chart:
    by_week, unit = dict(enumerate(weeks, sheet.week)), GP if figure == "treasury" else 1
    now = getattr(sheet, figure) / unit
    plot = Plot(sheet.week, max(by_week), max(now, *(likely.p90 / unit for likely in weeks)))
    low, middle, high = (
        [(sheet.week - 0.5, now), *((week, likely[place] / unit) for week, likely in by_week.items())]
        for place in range(3)
    )
    rows = [
        (week, _text(figure, likely.p10), _text(figure, likely.p50), _text(figure, likely.p90))
        for week, likely in by_week.items()
    ]
    return Chart(
        figure, plot, plot.points(high + low[::-1]), plot.points(middle), plot.labels(limits_of(figure, sheet)), rows
    )
