"""Compares what the clients were told with what the database holds."""

from collections import Counter
from collections.abc import Iterator

from campaigns import models
from campaigns.models.frozen import thaw
from rebellion.sheet.orders import Order

from .client import Write


def saved_but_unanswered(tokens: list[str], writes: list[Write]) -> int:
    """How many of these writes got no answer before a kill, and were accepted when they were sent again."""
    return sum(write.token in tokens and write.cut_off and write.accepted for write in writes)


def faults(start: models.Campaign, writes: list[Write]) -> Iterator[str]:
    """`start` is the campaign as it was loaded before the first write."""
    end = models.Campaign.objects.get(pk=start.pk)
    accepted = [write for write in writes if write.accepted]
    kinds = Counter(write.kind for write in accepted)
    log = [row.entry for row in end.log.all()]
    saved = Counter(thaw(row.data, Order).note for row in models.Order.objects.filter(campaign=end))
    saved.update(entry.detail for entry in log if entry.kind == "adjustment")
    for write in writes:
        if write.kind in ("queue", "adjust") and saved[write.mark] != write.accepted:
            told = "accepted" if write.accepted else "refused"
            yield f"The {write.kind} {write.mark} was {told}, and is saved {saved[write.mark]} times."
    for (kind, mark), times in Counter((write.kind, write.mark) for write in accepted).items():
        if times > 1:
            yield f"The {kind} {mark} was accepted {times} times."
    undone = [int(write.mark) for write in accepted if write.kind == "undo"]
    counts = {
        "revisions": (end.revision - start.revision, len(accepted)),
        "receipts": (models.Receipt.objects.count(), len(accepted)),
        "moves of the week": (end.moment - start.moment, kinds["resolve"] + kinds["undo"]),
        "undos in the log": (sum(entry.kind == "undo" and not entry.facts.act for entry in log), kinds["undo"]),
        "undone steps that still stand": (end.steps.filter(pk__in=undone).count(), 0),
    }
    for name, (found, expected) in counts.items():
        if found != expected:
            yield f"There are {found} {name}, and should be {expected}."
