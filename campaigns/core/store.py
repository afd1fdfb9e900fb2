"""A sheet as rows. A field with a column of its name is kept there, and the others in `rest`."""

from typing import Any

import msgspec
from django.db.models import Q, Value
from django.db.models.functions import JSONObject
from msgspec.structs import asdict

from campaigns import models
from campaigns.core import links, secret_names
from campaigns.models.frozen import freeze, upgraded
from campaigns.models.roster import RosterRow
from rebellion.sheet import effects, roster
from rebellion.sheet.state import ROSTERS, Sheet

# In the order of saving: a row comes after those that it points to.
ROSTER_MODELS: dict[type[Any], Any] = {
    roster.Ally: models.Ally,
    roster.Officer: models.Officer,
    roster.Team: models.Team,
    effects.Effect: models.Effect,
    roster.Cache: models.Cache,
}
_HIDDEN: dict[type[Any], Q] = {
    roster.Ally: Q(hidden=True),
    effects.Effect: Q(hidden=True),
    roster.Officer: Q(ally__hidden=True),
}
_LINKS = {"ally": roster.Ally, "manager": roster.Officer}


def _columns(model: Any, kind: Any) -> list[str]:
    """The fields of `kind` that have a column of their own."""
    names = [field.name for field in model._meta.get_fields() if field.concrete]
    return [name for name in names if name in kind.__struct_fields__ and name != "id"]


def _rest(value: msgspec.Struct, *but: str) -> dict[str, Any]:
    return freeze({key: part for key, part in asdict(value).items() if key not in but})


def write_figures(campaign: models.Campaign, sheet: Sheet) -> None:
    columns = _columns(models.Campaign, Sheet)
    for column in columns:
        setattr(campaign, column, getattr(sheet, column))
    campaign.rest = _rest(sheet, *columns, *(ROSTERS[kind] for kind in ROSTER_MODELS))


def _load_rows(campaign_id: int, *, with_gone: bool) -> dict[type, list[Any]]:
    """Every request needs all five tables, so they come in one query. A hidden row comes even if it is gone."""
    queries: list[Any] = []
    fields = {}
    for kind, model in ROSTER_MODELS.items():
        rows = model.objects.filter(campaign=campaign_id).order_by()
        if not with_gone:
            rows = rows.filter(Q(gone=False) | _HIDDEN.get(kind, Q()))
        fields[kind] = {field.attname: field for field in model._meta.concrete_fields if field.name != "rest"}
        columns = JSONObject(**{name: name for name in fields[kind]})
        queries.append(rows.values_list(Value(len(queries)), "number", columns, "rest"))
    found: dict[type, list[Any]] = {kind: [] for kind in ROSTER_MODELS}
    for place, _, columns, rest in sorted(queries[0].union(*queries[1:], all=True)):
        kind = list(ROSTER_MODELS)[place]
        values = {name: field.to_python(columns[name]) for name, field in fields[kind].items()}
        found[kind].append(ROSTER_MODELS[kind](rest=rest, **values))
    return found


class Store:
    """Loads a campaign's sheet once, and writes back only the rows that changed."""

    def __init__(self, campaign: models.Campaign, *, with_gone: bool = False) -> None:
        """`with_gone` is for reading only: it gives a sheet of all who were ever on it."""
        self.campaign = campaign
        found = _load_rows(campaign.pk, with_gone=with_gone)
        self.rows = {
            kind: {row.number: row for row in rows if with_gone or not row.gone} for kind, rows in found.items()
        }
        allies = {row.pk: row.number for row in found[roster.Ally] if row.hidden}
        self.hidden = frozenset(
            [
                *allies.values(),
                *(row.number for row in found[effects.Effect] if row.hidden),
                *(row.number for row in found[roster.Officer] if row.ally_id in allies),
            ]
        )
        fields = dict(upgraded(campaign.rest, Sheet))
        fields |= {column: getattr(campaign, column) for column in _columns(models.Campaign, Sheet)}
        for kind, by_number in self.rows.items():
            columns = _columns(ROSTER_MODELS[kind], kind)
            fields[ROSTERS[kind]] = [self._read(kind, row, columns) for row in by_number.values()]
        self.saved = msgspec.convert(fields, Sheet)

    def save(self, sheet: Sheet) -> None:
        """Every rename, undo and rewind comes through here, so this is where beats and actions follow it."""
        sheet = links.follow_sheet(self.campaign, self.saved, sheet)
        secret_names.note_renames(self.campaign.pk, self.saved, sheet)
        for kind in ROSTER_MODELS:
            self._save_roster(kind, sheet)
        write_figures(self.campaign, sheet)
        self.campaign.save()
        self.saved = sheet.copy()

    def _read(self, kind: Any, row: RosterRow, columns: list[str]) -> dict[str, Any]:
        fields = {**upgraded(row.rest, kind), "id": row.number}
        for column in columns:
            if column in _LINKS:
                pk = getattr(row, f"{column}_id")
                fields[column] = next((n for n, linked in self.rows[_LINKS[column]].items() if linked.pk == pk), None)
            else:
                fields[column] = getattr(row, column)
        return fields

    def _save_roster(self, kind: Any, sheet: Sheet) -> None:
        model, rows = ROSTER_MODELS[kind], self.rows[kind]
        columns = _columns(model, kind)
        before = {roster_entry.id: roster_entry for roster_entry in self.saved.all(kind)}
        changed = [
            roster_entry for roster_entry in sheet.all(kind) if before.pop(roster_entry.id, None) != roster_entry
        ]
        if before:
            model.objects.filter(pk__in=[rows.pop(number).pk for number in before]).update(gone=True)
        if not changed:
            return
        fresh = []
        for roster_entry in changed:
            values = {column: getattr(roster_entry, column) for column in columns}
            values |= {link: self.rows[to].get(values[link]) for link, to in _LINKS.items() if link in values}
            fresh.append(
                model(
                    campaign=self.campaign, number=roster_entry.id, rest=_rest(roster_entry, "id", *columns), **values
                )
            )
        # An upsert, since undo brings back rows that are marked gone.
        model.objects.bulk_create(
            fresh, update_conflicts=True, unique_fields=["campaign", "number"], update_fields=[*columns, "rest", "gone"]
        )
        rows.update({row.number: row for row in model.objects.filter(campaign=self.campaign, gone=False)})
