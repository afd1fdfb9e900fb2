"""Format 2 kept no note of the names that a hidden ally or effect had before a rename."""

from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from msgspec.structs import replace

from campaigns.models.frozen import freeze, thaw
from rebellion.engine.log import Entry
from rebellion.engine.secret_names import masked, with_rename
from rebellion.sheet.state import Sheet


def note_secret_names(apps: Apps, campaign: Any) -> None:
    """Only for what is still hidden, since players have read the rest."""
    names: dict[int, str] = {}
    for model in ("Ally", "Effect"):
        rows = apps.get_model("campaigns", model).objects.filter(campaign=campaign, hidden=True)
        names |= dict(rows.values_list("number", "name"))
    former = {(id, name) for id, name in _hidden_names(campaign) if names.get(id, name) != name} if names else set()
    for row in campaign.log.all() if former else ():
        entry = stored = thaw(row.data, Entry)
        for id, name in sorted(former):
            own = with_rename(replace(stored, secret_names=()), id, name, names[id]).secret_names
            entry = replace(entry, secret_names=entry.secret_names + own)
        if entry != stored:
            is_rename = _is_edit(entry) and masked(entry).lines != entry.lines
            row.data = freeze(replace(entry, for_gm=entry.for_gm or is_rename))
            row.save(update_fields=["data"])


def _is_edit(entry: Entry) -> bool:
    return entry.kind == "roster" and entry.topic in ("roster", "effect") and len(entry.about) == 1


def _hidden_names(campaign: Any) -> Iterator[tuple[int, str]]:
    """Each id with a name that it had while it was hidden, or since it was last hidden."""
    for opening in campaign.weeks.values_list("opening", flat=True):
        sheet = thaw(opening, Sheet)
        yield from ((each.id, each.name) for each in sheet.allies + sheet.effects if each.hidden)
    hidings: set[int] = set()
    for data in campaign.log.filter(kind__in=("roster", "custom")).order_by("-pk").values_list("data", flat=True):
        entry = thaw(data, Entry)
        if entry.topic == "secrecy":
            hidings.update(entry.about)
        elif _is_edit(entry) and entry.about[0] not in hidings:
            yield entry.about[0], entry.detail
