"""The exact range and mean of what an order changes, found by playing every result of its dice."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rebellion.actions import action_of
from rebellion.dice import D20
from rebellion.engine.answer_sources import AnswerSource, Scope
from rebellion.engine.game import Game
from rebellion.engine.questions import Answer, Check, Question, Roll
from rebellion.phases import activity
from rebellion.planning.rerolls import RerollOdds
from rebellion.sheet import derived
from rebellion.sheet.orders import Order, Plan
from rebellion.sheet.state import Sheet
from rebellion.words import listed

FIGURES = ("supporters", "treasury", "notoriety", "population", "danger")
# For each figure that an order can harm: the sign of a harmful change, and the words for it.
_HARMS = {"notoriety": (1, "draws notice"), "danger": (1, "raises danger"), "supporters": (-1, "costs supporters")}
_Figures = tuple[int, ...]
_Played = tuple[_Figures, tuple[tuple[int, int], ...]]


class ChangeRange(NamedTuple):
    figure: str
    least: int
    most: int
    mean: float | None  # None if it depends on earlier dice


class _FixedSums(AnswerSource):
    """Answers rolls with these sums, and any further roll with its lowest sum. It declines a reroll.

    A reroll only changes how likely each face is, which RerollOdds accounts for.
    """

    def __init__(self, sums: tuple[int, ...]) -> None:
        self.sums = sums
        self.asked: list[tuple[int, int]] = []

    def ask(self, question: Question, scope: Scope) -> Answer:
        if not isinstance(question, Roll | Check):
            return Answer(choice="no")
        place, dice = len(self.asked), question.dice
        self.asked.append((dice.count, dice.sides))
        return Answer(total=self.sums[place] if place < len(self.sums) else dice.count)


def change_ranges(sheet: Sheet, order: Order, reroll: RerollOdds) -> list[ChangeRange]:
    """Each figure that the order can change, its cost included. The order must be legal on this sheet."""
    action, found = action_of(sheet.options, order.action), []
    played_on, outcomes = None, []
    for place, (figure, now) in enumerate(zip(FIGURES, _figures(sheet), strict=True)):
        if (narrowed := action.sheet_for_odds(sheet, figure)) is not played_on:
            played_on, outcomes = narrowed, list(_OrderOutcomes(narrowed, order).outcomes(reroll))
        changes = [after[place] - now for after, _ in outcomes]
        if any(changes):
            mean = sum(change * chance for change, (_, chance) in zip(changes, outcomes, strict=True))
            found.append(ChangeRange(figure, min(changes), max(changes), mean))
    return found


def likeness(sheet: Sheet, order: Order, check: Check | None) -> tuple[object, ...]:
    """Two sheets that share this give the order the same ranges, so only one of them needs every result played."""
    played = _OrderOutcomes(sheet, order)
    if not check:
        return _figures(sheet), played.play()
    return _figures(sheet), check.bonus, check.dc, played.play(1), played.play(D20.sides)


def changes_without_dice(sheet: Sheet, order: Order) -> list[ChangeRange] | None:
    """What the order changes apart from paying its cost, or None if it rolls a die."""
    played = _OrderOutcomes(sheet, order)
    changes = [ChangeRange(figure, by, by, by) for figure, by in played.changes().items() if by]
    _, rolls = played.play()
    return None if rolls else changes


def risk(sheet: Sheet, order: Order, check: Check | None) -> str:
    """The harm that the order may do, in plain words, found by playing its best roll and its worst."""
    played = _OrderOutcomes(sheet, order)
    if not check:
        always = played.harms()
        return f"it {listed(always)}" if always else ""
    lowest_plain_face = 2 if check.fears_a_one else 1
    cases = {
        "a success" if check.dc is not None else "it": played.harms(D20.sides) if check.needs <= D20.sides else [],
        "a failure": played.harms(lowest_plain_face) if lowest_plain_face < check.needs else [],
        "a natural 1": played.harms(1) if check.fears_a_one else [],
    }
    if cases.get("a success") and cases["a success"] == cases["a failure"]:
        return f"it {listed(cases['a failure'])} either way"
    return ", and ".join(f"{case} {listed(harms)}" for case, harms in cases.items() if harms)


def _figures(sheet: Sheet) -> _Figures:
    supporters = sheet.supporters + sheet.recruits_waiting
    return supporters, sheet.treasury, sheet.notoriety, sheet.population, derived.danger(sheet)


class _OrderOutcomes:
    def __init__(self, sheet: Sheet, order: Order) -> None:
        self.sheet, self.order, self.cost = sheet, order, activity.validate_order(sheet, order)
        self._played: dict[tuple[int, ...], _Played] = {}

    def play(self, *sums: int) -> _Played:
        """The figures after the order, and the (count, sides) of each roll that it needed beyond `sums`."""
        if sums not in self._played:
            source = _FixedSums(sums)
            game = Game(self.sheet.copy(), source, Plan())
            activity.carry_out(game, self.order, self.cost)
            self._played[sums] = _figures(game.sheet), tuple(source.asked[len(sums) :])
        return self._played[sums]

    def changes(self, *sums: int) -> dict[str, int]:
        """The change in each figure, apart from the order's cost."""
        after, _ = self.play(*sums)
        found = {figure: new - old for figure, new, old in zip(FIGURES, after, _figures(self.sheet), strict=True)}
        found["treasury"] += self.cost
        return found

    def harms(self, *sums: int) -> list[str]:
        changes = self.changes(*sums)
        return [words for figure, (sign, words) in _HARMS.items() if changes[figure] * sign > 0]

    def outcomes(self, reroll: RerollOdds, *sums: int) -> Iterator[tuple[_Figures, float]]:
        figures, more = self.play(*sums)
        if not more:
            yield figures, 1.0
            return
        check = None if sums else action_of(self.sheet.options, self.order.action).question(self.sheet, self.order)
        for total, chance in (self._distinct_faces(check, reroll) if check else _chance_of_each_sum(*more[0])).items():
            for figures, further in self.outcomes(reroll, *sums, total):
                yield figures, chance * further

    def _distinct_faces(self, check: Check, reroll: RerollOdds) -> dict[int, float]:
        """Groups the d20's faces by result, and gives the first face of each group with the group's chance.

        Above a natural 1 a higher face is never worse, so faces with the same result are adjacent. A success and
        a failure are never grouped, since they may differ only in what their further dice do.
        """
        found, face = {1: reroll.chance_of(range(1, 2))}, 2
        while face <= D20.sides:
            end = self._next_face_with_other_result(face, check.needs if face < check.needs else D20.sides + 1)
            found[face], face = reroll.chance_of(range(face, end)), end
        return found

    def _next_face_with_other_result(self, face: int, stop: int) -> int:
        return bisect_left(range(stop), True, face + 1, key=lambda other: self.play(other) != self.play(face))


def _chance_of_each_sum(count: int, sides: int) -> dict[int, float]:
    ways = Counter({0: 1})
    for _ in range(count):
        ways, before = Counter[int](), ways
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return {total: number / sides**count for total, number in ways.items()}
