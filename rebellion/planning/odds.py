"""What an order changes, exactly: every fall of its dice is played through the rules."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.msgpack import decode, encode

from rebellion import standing
from rebellion.game import Game
from rebellion.orders import Order, Plan
from rebellion.phases import activity
from rebellion.questions import Answer, Check, Question, Roll
from rebellion.sheet import Sheet
from rebellion.tables import Scope, Table

FIGURES = ("supporters", "treasury", "notoriety", "population", "danger")
_Figures = tuple[int, ...]


class Swing(NamedTuple):
    figure: str
    least: int
    most: int
    mean: float


class _Script(Table):
    """Gives these sums, and then the lowest. It declines a reroll."""

    def __init__(self, sums: tuple[int, ...]) -> None:
        self.sums = sums
        self.asked: list[tuple[int, int]] = []

    def ask(self, question: Question, scope: Scope) -> Answer:
        if not isinstance(question, Roll | Check):
            return Answer(choice="no")
        place, dice = len(self.asked), question.dice
        self.asked.append((dice.count, dice.sides))
        return Answer(total=self.sums[place] if place < len(self.sums) else dice.count)


def swings(sheet: Sheet, order: Order) -> list[Swing]:
    """Each figure that the order can change, its cost included. The order must be legal on this sheet."""
    return _swings(encode(sheet), encode(order))


@lru_cache(maxsize=512)  # every open page asks for the same ones
def _swings(frozen_sheet: bytes, frozen_order: bytes) -> list[Swing]:
    sheet, order = decode(frozen_sheet, type=Sheet), decode(frozen_order, type=Order)
    falls, found = list(_falls(sheet, order)), []
    for place, (figure, now) in enumerate(zip(FIGURES, _figures(sheet), strict=True)):
        changes = [after[place] - now for after, _ in falls]
        if any(changes):
            mean = sum(change * chance for change, (_, chance) in zip(changes, falls, strict=True))
            found.append(Swing(figure, min(changes), max(changes), mean))
    return found


def _figures(sheet: Sheet) -> _Figures:
    supporters = sheet.supporters + sheet.recruits_waiting
    return supporters, sheet.treasury, sheet.notoriety, sheet.population, standing.danger(sheet)


def _play(sheet: Sheet, order: Order, sums: tuple[int, ...]) -> tuple[_Figures, tuple[tuple[int, int], ...]]:
    script = _Script(sums)
    game = Game(sheet.copy(), script, Plan())
    activity.carry_out(game, order, activity.judge(sheet, order))
    return _figures(game.sheet), tuple(script.asked[len(sums) :])


def _falls(sheet: Sheet, order: Order, sums: tuple[int, ...] = ()) -> Iterator[tuple[_Figures, float]]:
    figures, more = _play(sheet, order, sums)
    if not more:
        yield figures, 1.0
        return
    # Faces of the d20 that lead to the same dice, and with those at their lowest to the same figures, are played once.
    alike: dict[object, tuple[int, float]] = {}
    for total, chance in _chances(*more[0]).items():
        key = _play(sheet, order, (total,)) if not sums and more[0] == (1, 20) else total
        first, so_far = alike.get(key, (total, 0.0))
        alike[key] = first, so_far + chance
    for total, chance in alike.values():
        for figures, further in _falls(sheet, order, (*sums, total)):
            yield figures, chance * further


@lru_cache(maxsize=64)
def _chances(count: int, sides: int) -> dict[int, float]:
    ways = Counter({0: 1})
    for _ in range(count):
        ways, before = Counter[int](), ways
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return {total: number / sides**count for total, number in ways.items()}
