"""Format 2 let two orders of a week share a position."""

from collections.abc import Iterable, Iterator

from django.apps.registry import Apps


def distinct_positions(orders: Iterable[tuple[int, int, int]]) -> Iterator[tuple[int, int]]:
    """Given each order's week, position and key, yields its key and a position that it shares with no other.

    The sequence stays as pages showed it: of two in one place, the one with the lower key is first.
    """
    last: dict[int, int] = {}
    for week, position, key in sorted(orders):
        last[week] = max(position, last.get(week, -1) + 1)
        yield key, last[week]


def mend_site(apps: Apps, schema_editor: object) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        orders = apps.get_model("campaigns", "Order").objects.filter(campaign=campaign)
        rows = list(orders.values_list("week", "position", "pk"))
        stored = {key: position for _, position, key in rows}
        for key, position in distinct_positions(rows):
            if position != stored[key]:
                orders.filter(pk=key).update(position=position)
