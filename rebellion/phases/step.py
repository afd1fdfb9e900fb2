"""A step: the unit in which a week is played, paused and undone."""

from collections.abc import Callable

from msgspec import Struct

from rebellion.game import Game
from rebellion.orders import Plan
from rebellion.sheet import Sheet

Test = Callable[[Sheet, Plan], object]


class Step(Struct, frozen=True):
    id: str  # stored, so never changed
    phase: str
    title: str
    run: Callable[[Game], None]
    due: Test | None = None  # one with this test is passed over when it fails
    idle: Test = lambda sheet, plan: False  # one that is idle needs nobody, and follows the step before it
    then: str = ""  # where the week goes on, if not at the next step
