"""A name that was used only while its bearer was hidden. Players read the name that was revealed in its place."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from campaigns import models
from campaigns.models.frozen import freeze
from rebellion.engine.secrecy import hidden_in
from rebellion.engine.secret_names import with_rename
from rebellion.sheet.effects import Effect
from rebellion.sheet.roster import Ally, Officer
from rebellion.sheet.state import Sheet

_MODELS: dict[type[Any], Any] = {Ally: models.Ally, Officer: models.Officer, Effect: models.Effect}


def note_renames(campaign_id: int, before: Sheet, sheet: Sheet) -> None:
    """Call it before the roster is saved. Going back may bring back under one name what left under another."""
    hidden = hidden_in(before) | hidden_in(sheet)
    was = {each.id: each.name for each in before.holders if each.id in hidden}
    names = {each.id: each.name for each in sheet.holders if each.id in hidden and each.name != was.get(each.id)}
    for id, old in _saved_names(campaign_id, sheet, set(names)):
        if old == names[id]:
            continue
        changed = []
        for row in _written_while_hidden(campaign_id, id).only("data").iterator():
            if (entry := with_rename(row.entry, id, old, names[id])) != row.entry:
                row.data = freeze(entry)
                changed.append(row)
        models.LogEntry.objects.bulk_update(changed, ["data"], batch_size=200)


def with_revealed_names(campaign_id: int, old: Sheet, today: Sheet, hidden: frozenset[int]) -> Sheet:
    """A copy of an older sheet, on which what has been revealed since has the name that players know it by."""
    revealed, sheet = hidden_in(old) - hidden, old.copy()
    for id, name in _saved_names(campaign_id, old, revealed):
        if holder := old.holder(id):
            known = today.holder(id)  # its row may have been renamed behind the screen
            sheet.put(holder, name=known.name if known else name)
    return sheet


def _saved_names(campaign_id: int, sheet: Sheet, ids: set[int]) -> Iterator[tuple[int, str]]:
    for kind, model in _MODELS.items():
        if numbers := [each.id for each in sheet.all(kind) if each.id in ids]:
            yield from model.objects.filter(campaign=campaign_id, number__in=numbers).values_list("number", "name")


def _written_while_hidden(campaign_id: int, id: int) -> QuerySet[models.LogEntry]:
    """By time, since an entry from behind the screen takes the time at which players could first read it."""
    log = models.LogEntry.objects.filter(campaign=campaign_id)
    rows = log.filter(kind="custom", members=f" {id} ").reverse()
    hiding = next((row for row in rows if row.entry.topic == "secrecy"), None)
    if not hiding:
        return log
    return log.filter(Q(created__gte=hiding.created) | ~Q(audience=models.LogEntry.Audience.ALL))
