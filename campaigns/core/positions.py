"""The places of a week's orders. The database lets no two share one."""

from collections.abc import Sequence

from django.db.models import F, Max

from campaigns import models


def next_position(campaign: models.Campaign, week: int) -> int:
    last: int = models.Order.objects.filter(campaign=campaign, week=week).aggregate(n=Max("position", default=0))["n"]
    return last + 1


def rearrange(campaign: models.Campaign, rows: Sequence[models.Order]) -> None:
    """Put some orders of one week in this sequence, in the places that they hold between them."""
    moved = []
    for row, position in zip(rows, sorted(row.position for row in rows), strict=True):
        if row.position != position:
            row.position = position
            moved.append(row)
    if moved:
        # The constraint is checked row by row, so they first leave their places.
        beyond = next_position(campaign, moved[0].week)
        models.Order.objects.filter(pk__in=[row.pk for row in moved]).update(position=F("position") + beyond)
        models.Order.objects.bulk_update(moved, ["position"])
