"""A form is carried out once, however often it is sent."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Receipt

KEPT = timedelta(days=30)


def claim(digest: str) -> tuple[Receipt, bool]:
    """The receipt, and whether this is the first time. A twin in flight waits here for the first to end."""
    return Receipt.objects.get_or_create(digest=digest)


def complete(receipt: Receipt, next_url: str) -> None:
    receipt.next_url = next_url
    receipt.save()
    if receipt.digest.startswith("00"):  # about one write in 256 sweeps up
        Receipt.objects.filter(created__lt=timezone.now() - KEPT).delete()
