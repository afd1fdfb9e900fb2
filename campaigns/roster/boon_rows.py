"""Each PC's checklist of rank boons, as its page shows it."""

from typing import NamedTuple

from campaigns import models
from campaigns.core.reader import CampaignReader
from rebellion.sheet.ranks import Rank, boons_up_to
from rebellion.sheet.roster import Officer


class BoonRow(NamedTuple):
    number: int
    rank: Rank
    taken: bool
    choice: str


class Checklist(NamedTuple):
    officer: Officer
    editable: bool
    lines: list[BoonRow]

    @property
    def left(self) -> int:
        return sum(not line.taken for line in self.lines)


def checklists(reader: CampaignReader) -> list[Checklist]:
    """The reader's own officers come first, and the retired last."""
    rows = models.Boon.objects.filter(officer__campaign=reader.campaign.pk).select_related("officer")
    taken = {(row.officer.number, row.rank): row.choice for row in rows}
    sheet = reader.visible_sheet
    earned = [(number, sheet.options.prices.rank(number)) for number in boons_up_to(sheet.rank)]
    found = [
        Checklist(
            officer,
            reader.plays(officer.id),
            [BoonRow(n, rank, (officer.id, n) in taken, taken.get((officer.id, n), "")) for n, rank in earned],
        )
        for officer in reader.visible_sheet.officers
        if officer.is_pc
    ]
    return sorted(found, key=lambda checklist: (checklist.officer.status == "retired", not checklist.editable))


def choice_of(reader: CampaignReader, officer: Officer, rank: int) -> str | None:
    """None while the boon is not ticked."""
    rows = models.Boon.objects.filter(officer__campaign=reader.campaign.pk, officer__number=officer.id, rank=rank)
    return rows.values_list("choice", flat=True).first()
