"""Ready belongs to a week, like an order. A membership's `ready` is for the present week, and the rest is put aside."""

from typing import Any

from campaigns import models

_FIELDS = ["ready", "ready_orders", "other_weeks", "before_rewind"]


def change_week(memberships: list[models.Membership], old: int, new: int) -> None:
    """Undo reaches back one week, so nothing older is kept."""
    rows = [row for row in memberships if row.ready or row.ready_orders or row.other_weeks]
    for row in rows:
        _open(row, {week: kept for week, kept in _by_week(row, old).items() if int(week) >= new - 1}, new)
    _save(rows)


def clear_for_rewind(memberships: list[models.Membership], week: int) -> None:
    """The weeks will be played on other sheets, so everyone decides again. `week` is the present one."""
    for row in memberships:
        row.before_rewind = _by_week(row, week)
        _open(row, {}, week)
    _save(memberships)


def restore_after_rewind(memberships: list[models.Membership], week: int) -> None:
    """`week` is the one that taking the rewind back has returned to."""
    for row in memberships:
        _open(row, row.before_rewind, week)
        row.before_rewind = {}
    _save(memberships)


def _by_week(row: models.Membership, present: int) -> dict[str, Any]:
    own = {str(present): [row.ready, row.ready_orders]} if row.ready or row.ready_orders else {}
    return {**row.other_weeks, **own}


def _open(row: models.Membership, by_week: dict[str, Any], week: int) -> None:
    row.other_weeks = dict(by_week)
    row.ready, row.ready_orders = row.other_weeks.pop(str(week), (False, []))


def _save(rows: list[models.Membership]) -> None:
    for row in rows:
        row.save(update_fields=_FIELDS)
