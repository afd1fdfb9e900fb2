"""Format 2 let two orders of a week share a position."""

from django.apps.registry import Apps

from campaigns.core.positions import distinct_positions


def mend_site(apps: Apps, schema_editor: object) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        orders = apps.get_model("campaigns", "Order").objects.filter(campaign=campaign)
        rows = list(orders.values_list("week", "position", "pk"))
        stored = {key: position for _, position, key in rows}
        for key, position in distinct_positions(rows):
            if position != stored[key]:
                orders.filter(pk=key).update(position=position)
