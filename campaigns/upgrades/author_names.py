"""Format 1 did not keep on a played order the name that its author's account had."""

from typing import Any

from django.apps.registry import Apps


def fix_author_names(apps: Apps, campaign: Any) -> None:
    """It is still the present name, since a rename of format 2 stored the old one first."""
    orders = apps.get_model("campaigns", "Order").objects.filter(campaign=campaign, officer=None, author_name="")
    played = orders.filter(status__in=("done", "void", "unused"), author__isnull=False)
    for author, name in list(played.order_by().values_list("author", "author__username").distinct()):
        played.filter(author=author).update(author_name=name)
