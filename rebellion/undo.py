"""Taking a step back, without taking back what others did since."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rebellion.edits import link_allies
from rebellion.roster import Ally, Officer, Team
from rebellion.sheet import ROSTERS, Sheet


def restore(now: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """`now`, with all that differs between `before` and `after` put back as it was before."""
    changed = _changed(before, after)
    for untouched in ("last_id", *ROSTERS.values()):
        changed.pop(untouched, None)
    sheet = replace(now, **changed).copy()
    for kind in ROSTERS:
        _restore_roster(sheet, before, after, kind)
    for team in before.teams:
        # A team that comes back finds that its manager may have taken on another.
        officer = sheet.find(Officer, team.manager)
        if not officer or after.find(Team, team.id):
            continue
        if len(sheet.managed_by(officer)) > max(officer.team_limit, len(before.managed_by(officer))):
            sheet.put(team, manager=None)
    link_allies(sheet)
    return sheet


def _restore_roster(sheet: Sheet, before: Sheet, after: Sheet, kind: type[Any]) -> None:
    for member in after.all(kind):
        if not before.find(kind, member.id):
            sheet.remove(member)
    for old in before.all(kind):
        new, current = after.find(kind, old.id), sheet.find(kind, old.id)
        if not new:
            sheet.put(old)
        elif current and new != old:
            since = _changed(new, current)
            sheet.put(current, **{key: value for key, value in _changed(old, new).items() if key not in since})


def _changed(before: Struct, after: Struct) -> dict[str, Any]:
    return {
        key: getattr(before, key) for key in before.__struct_fields__ if getattr(before, key) != getattr(after, key)
    }


def rewind(now: Sheet, opening: Sheet) -> Sheet:
    """A week's opening sheet, with today's officers, secrecy, house rules and standing answers."""
    kept = {key: getattr(now, key) for key in ("name", "options", "answers", "start_date", "last_id", "officers")}
    sheet = replace(opening, **kept).copy()
    for officer in opening.officers:
        if officer.ally and not now.find(Officer, officer.id):
            sheet.put(officer)
    for officer in now.officers:
        ally = now.find(Ally, officer.ally)
        if ally and ally.hidden and not opening.find(Ally, ally.id):
            sheet.remove(officer)  # or they would come into view
        elif old := opening.find(Officer, officer.id):
            sheet.put(officer, role=old.role, status=old.status, perks=old.perks, ally=old.ally)
    link_allies(sheet)
    return sheet
