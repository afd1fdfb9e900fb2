"""The record of a change keeps only what changed, and still makes the same change."""

from random import Random

from msgspec.structs import replace

from rebellion.edits.differences import changed_parts
from rebellion.edits.undo import reapply
from rebellion.sheet.perks import Bonus
from rebellion.sheet.roster import ROLES, Officer
from tests.support.chaos import random_sheet


def edited(sheet, random):
    sheet = sheet.copy()
    for _ in range(random.randint(1, 3)):
        holder = random.choice(sheet.holders or [None])
        match random.randrange(6):
            case 0 if holder:
                sheet.put(holder, perks=(*holder.perks[1:], Bonus("all", random.randint(1, 9))))
            case 1 if holder:
                sheet.put(holder, perks=tuple(replace(perk, on=random.random() < 0.5) for perk in holder.perks))
            case 2 if sheet.teams and sheet.officers:
                sheet.put(random.choice(sheet.teams), manager=random.choice(sheet.officers).id)
            case 3 if sheet.officers:
                sheet.put(random.choice(sheet.officers), role=random.choice(list(ROLES)))
            case 4 if sheet.teams:
                sheet.remove(random.choice(sheet.teams))
            case _:
                sheet.put(Officer(sheet.new_id(), "New", random.choice(list(ROLES))))
    return sheet


def test_the_changed_parts_make_the_same_change_on_any_sheet_as_the_whole_sheets():
    for seed in range(200):
        random = Random(seed)
        earlier = random_sheet(random)
        before = edited(earlier, random)
        after = edited(before, random)
        for sheet in (earlier, before):
            assert reapply(sheet, *changed_parts(before, after)) == reapply(sheet, before, after), seed
