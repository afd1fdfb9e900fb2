"""A campaign's present sheet, through its models' fields alone, since a migration's models have nothing else."""

from typing import Any

import msgspec
from django.apps.registry import Apps

from campaigns.models.frozen import freeze, thaw
from rebellion.sheet.state import Sheet

_FIGURES = "name focus week rank max_rank supporters population treasury notoriety danger".split()  # noqa: SIM905
# Each roster's key on the sheet, its model, its columns, and its link to another row.
_ROSTERS = (
    ("allies", "Ally", "name level status hidden", ""),
    ("officers", "Officer", "name role level status", "ally"),
    ("teams", "Team", "name kind status bonus_team", "manager"),
    ("effects", "Effect", "source name first_week last_week hidden", ""),
    ("caches", "Cache", "place size contents", ""),
)


def read_sheet(apps: Apps, campaign: Any) -> Sheet:
    fields = campaign.rest["data"] | {column: getattr(campaign, column) for column in _FIGURES}
    for key, model, columns, link in _ROSTERS:
        fields[key] = []
        for row in apps.get_model("campaigns", model).objects.filter(campaign=campaign, gone=False).order_by("number"):
            roster_entry = row.rest["data"] | {column: getattr(row, column) for column in columns.split()}
            if link and (linked := getattr(row, link)) and not linked.gone:
                roster_entry[link] = linked.number
            fields[key].append(roster_entry | {"id": row.number})
    return thaw(campaign.rest | {"data": fields}, Sheet)


def write_sheet(apps: Apps, campaign: Any, sheet: Sheet) -> None:
    """Only the fields that have no column are written."""
    campaign.rest = _without(sheet, *_FIGURES, *(key for key, *_ in _ROSTERS))
    campaign.save(update_fields=["rest"])
    for key, model, columns, link in _ROSTERS:
        rows = apps.get_model("campaigns", model).objects.filter(campaign=campaign)
        for roster_entry in getattr(sheet, key):
            rows.filter(number=roster_entry.id).update(rest=_without(roster_entry, "id", link, *columns.split()))


def _without(record: msgspec.Struct, *columns: str) -> dict[str, Any]:
    return freeze({key: value for key, value in msgspec.structs.asdict(record).items() if key not in columns})
