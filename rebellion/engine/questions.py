"""The questions that a step asks (rolls, checks and decisions), and their answers."""

from typing import Annotated

from msgspec import Struct

from rebellion.dice import D20, MAX_SIDES, PLUS, Dice
from rebellion.fields import Between, OneOf
from rebellion.sheet.bounds import (
    ACCOUNT_NAME,
)
from rebellion.sheet.checks import Modifier, total

PICK_KEY = "pick"


class Ruling(Struct, frozen=True):
    """The GM's ruling on a check. A "modifier" or "dc" changes it; a "total", "success" or "failure" settles it."""

    kind: Annotated[str, OneOf(("modifier", "dc", "total", "success", "failure"))]
    value: int
    reason: str

    @property
    def settles(self) -> bool:
        return self.kind not in ("modifier", "dc")

    def suits(self, dc: int | None) -> bool:
        return dc is not None or self.kind in ("modifier", "total")


class Terms(Struct, frozen=True, omit_defaults=True):
    """What a die was rolled with and against. They stay with it, so that no later edit changes its result."""

    dc: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    best: Modifier | None = None
    plus: Annotated[int, PLUS] = 0


class Answer(Struct, frozen=True, omit_defaults=True):
    faces: Annotated[tuple[int, ...], Between(1, MAX_SIDES)] = ()
    total: int | None = None  # the sum of the faces, or an officer's skill total
    choice: str = ""
    by: Annotated[str, ACCOUNT_NAME] = ""
    typed: bool = False
    key: str = ""  # of the question that it answered
    ruling: Ruling | None = None
    reason: str = ""  # for a pick that the GM made
    terms: Terms | None = None

    @property
    def sum(self) -> int:
        return sum(self.faces) if self.total is None else self.total


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    text: str = ""
    source: int | None = None  # the team, ally or cache that it stands for


class Roll(Struct, frozen=True, tag="roll"):
    dice: Dice
    purpose: str
    good: bool  # whether the rebellion hopes for a high roll
    about: tuple[int, ...] = ()  # the roster entries behind its plus

    @property
    def key(self) -> str:
        return f"roll:{self.dice.count}d{self.dice.sides}:{self.good:d}"

    def fits(self, answer: Answer) -> bool:
        return self.dice.count <= answer.sum <= self.dice.most


class Check(Struct, frozen=True, tag="check"):
    check: str
    dc: int | None
    modifiers: list[Modifier]
    success: str
    failure: str = ""
    natural: str = ""  # what a natural 1 or 20 does
    graded: bool = False  # a success is worth more for each 10 over the DC

    @property
    def dice(self) -> Dice:
        return D20

    @property
    def key(self) -> str:
        return f"check:{self.check}"

    @property
    def bonus(self) -> int:
        return total(self.modifiers)

    @property
    def fears_a_one(self) -> bool:
        return "natural 1" in self.natural

    @property
    def needs(self) -> int:
        """The lowest face that succeeds; 21 if none does."""
        return 1 if self.dc is None else min(max(self.dc - self.bonus, 1), 21)

    @property
    def chance(self) -> int:
        return (21 - self.needs) * 5

    def fits(self, answer: Answer) -> bool:
        return answer.ruling.suits(self.dc) if answer.ruling else 1 <= answer.sum <= D20.sides


class Skill(Struct, frozen=True, tag="skill"):
    """An officer's own skill check. An answer with no total declines it."""

    topic: str  # "mitigate" or "end"
    event: str
    skills: tuple[str, ...]
    dc: int
    modifiers: list[Modifier]
    success: str
    failure: str
    best: Modifier | None = None  # the best bonus that an officer has stored

    @property
    def key(self) -> str:
        return f"skill:{self.topic}:{self.event}"

    @property
    def optional(self) -> bool:
        return self.topic == "mitigate"

    def fits(self, answer: Answer) -> bool:
        return self.optional or answer.total is not None or answer.ruling is not None


class Pick(Struct, frozen=True, tag="pick"):
    """One of several, at random."""

    purpose: str
    options: list[Option]

    @property
    def key(self) -> str:
        return PICK_KEY

    def fits(self, answer: Answer) -> bool:
        return any(option.id == answer.choice for option in self.options)


class Choice(Struct, frozen=True, tag="choice"):
    """A person's decision. The first option is the default."""

    topic: str
    prompt: str
    options: list[Option]
    event: str = ""
    barred: str = ""  # why an option is missing
    decider: int | None = None  # the officer who decides; otherwise the group does
    milder: str = ""  # of two draws, the lower
    unwise: str = ""  # an option that is open, but that no answer given in advance takes

    @property
    def key(self) -> str:
        return f"choice:{self.topic}"

    def fits(self, answer: Answer) -> bool:
        return any(option.id == answer.choice for option in self.options)


Question = Roll | Check | Skill | Pick | Choice


def terms_of(question: Question) -> Terms | None:
    match question:
        case Roll():
            return Terms(plus=question.dice.plus)
        case Check():
            return Terms(question.dc, tuple(question.modifiers))
        case Skill():
            return Terms(question.dc, tuple(question.modifiers), question.best)
    return None
