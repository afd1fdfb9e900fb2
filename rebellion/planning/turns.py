"""An order at its turn, which may come on any of several sheets while earlier dice are still to be rolled."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from rebellion.actions import action_of
from rebellion.actions.traders import EarnGold
from rebellion.engine.questions import Check
from rebellion.errors import IllegalError
from rebellion.phases import activity
from rebellion.planning import odds
from rebellion.planning.rerolls import FACES, RerollOdds, reroll_odds
from rebellion.sheet.orders import Order
from rebellion.sheet.state import Sheet


class Span(NamedTuple):
    least: int
    most: int

    @property
    def varies(self) -> bool:
        return self.least != self.most

    def text(self, show: Callable[[int], str], between: str = "–") -> str:
        return f"{show(self.least)}{between}{show(self.most)}" if self.varies else show(self.least)


def span(values: Iterable[int]) -> Span | None:
    found = list(values)
    return Span(min(found), max(found)) if found else None


def without_used_strategist(sheet: Sheet, order: Order) -> Order:
    """The order without the Strategist's +2, if an earlier order has used it."""
    return replace(order, strategist=False) if order.strategist and sheet.turn.strategist_used else order


def validation_error(sheet: Sheet, order: Order) -> IllegalError | None:
    try:
        activity.validate_order(sheet, without_used_strategist(sheet, order))
    except IllegalError as error:
        return error.with_traceback(None)  # a cached traceback would keep the request's objects in memory
    return None


@dataclass(frozen=True)
class OrderTurn:
    """What the order does on one sheet."""

    sheet: Sheet
    queued: Order
    earlier_checks: tuple[Check, ...]  # those still to be rolled before it this week

    @cached_property
    def order(self) -> Order:
        return without_used_strategist(self.sheet, self.queued)

    @cached_property
    def cost(self) -> int:
        return activity.validate_order(self.sheet, self.order)

    @cached_property
    def check(self) -> Check | None:
        return action_of(self.sheet.options, self.order.action).question(self.sheet, self.order)

    @cached_property
    def reroll(self) -> RerollOdds:
        return reroll_odds(self.sheet, self.check, self.earlier_checks) if self.check else RerollOdds()

    @property
    def chance(self) -> int | None:
        """The percent chance of success, counting a reroll. None without a DC."""
        if not self.check or self.check.dc is None:
            return None
        percent = round(100 * self.reroll.chance_of(range(self.check.needs, FACES.stop)))
        return percent if self.check.needs == 1 else min(percent, 99)  # rounding must not promise success

    @property
    def earnings(self) -> list[int]:
        """On the lowest roll and on the highest. Empty unless the order is Earn Gold."""
        action = action_of(self.sheet.options, self.order.action)
        if not (isinstance(action, EarnGold) and self.check):
            return []
        return [action.earnings(self.sheet, self.order, face + self.check.bonus) for face in (FACES[0], FACES[-1])]


def possible_turns(shown: OrderTurn, sheets: Sequence[Sheet]) -> list[OrderTurn]:
    """`shown`, and then the turns that bound what the order can do. `sheets` are those of the scenarios.

    Luck is mixed in play: a week may keep all its teams and still gain notoriety. So each sheet is tried with the
    lowest of all their figures, and with the highest.
    """
    figures = ("supporters", "population", "notoriety", "treasury")
    low, high = ({name: end(getattr(sheet, name) for sheet in sheets) for name in figures} for end in (min, max))
    # The population caps supporters, so it leaves them the least room when it is low and they are high.
    low["population"], high["population"] = high["population"], low["population"]
    high["supporters"] = min(high["supporters"], high["population"])
    found = [shown]
    for sheet in sheets:
        cost = action_of(sheet.options, shown.queued.action).cost(sheet, shown.queued)
        for values in (low, high):
            tried = replace(sheet, **values)
            if not shown.queued.allowed:  # an order that the GM allows takes what gold there is
                tried.treasury = min(max(tried.treasury, cost), high["treasury"])
            if all(tried != turn.sheet for turn in found) and not validation_error(tried, shown.queued):
                found.append(OrderTurn(tried, shown.queued, shown.earlier_checks))
    # The luck that allows the order need not be the luck that decides the rank.
    for rank in sorted({sheet.rank for sheet in sheets} - {turn.sheet.rank for turn in found}):
        if not validation_error(tried := replace(shown.sheet, rank=rank), shown.queued):
            found.append(OrderTurn(tried, shown.queued, shown.earlier_checks))
    return found


def widest(each_turn: Sequence[Sequence[odds.ChangeRange]]) -> list[odds.ChangeRange]:
    """For each figure, the range over all the turns. It has the first turn's mean, unless another turn widens it."""
    found = []
    for figure in odds.FIGURES:
        unchanged = odds.ChangeRange(figure, 0, 0, 0)
        ranges = [next((each for each in turn if each.figure == figure), unchanged) for turn in each_turn]
        least, most = min(each.least for each in ranges), max(each.most for each in ranges)
        is_as_shown = (least, most) == (ranges[0].least, ranges[0].most)
        if least or most:
            found.append(odds.ChangeRange(figure, least, most, ranges[0].mean if is_as_shown else None))
    return found
