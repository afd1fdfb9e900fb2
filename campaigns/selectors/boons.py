"""Each PC's checklist of rank boons."""

from typing import NamedTuple

from campaigns import models
from campaigns.services.desk import Desk
from rebellion.ranks import Rank, boons_up_to
from rebellion.roster import Officer


class Line(NamedTuple):
    number: int
    rank: Rank
    taken: models.Boon | None


class Checklist(NamedTuple):
    officer: Officer
    editable: bool
    lines: list[Line]

    @property
    def left(self) -> int:
        return sum(not line.taken for line in self.lines)


def checklists(desk: Desk) -> list[Checklist]:
    """The reader's own officers come first, and the retired last."""
    rows = models.Boon.objects.filter(officer__campaign=desk.campaign).select_related("officer")
    taken = {(row.officer.number, row.rank): row for row in rows}
    earned = boons_up_to(desk.sheet.rank).items()
    found = [
        Checklist(officer, desk.plays(officer.id), [Line(n, rank, taken.get((officer.id, n))) for n, rank in earned])
        for officer in desk.sheet.officers
        if officer.is_pc
    ]
    return sorted(found, key=lambda checklist: (checklist.officer.status == "retired", not checklist.editable))


def choice_of(desk: Desk, officer: Officer, rank: int) -> str | None:
    """None while the boon is not ticked."""
    return desk.officer_rows[officer.id].boons.filter(rank=rank).values_list("choice", flat=True).first()
