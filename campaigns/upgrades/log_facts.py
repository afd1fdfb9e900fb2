"""Gives the log of formats 1 and 2 its facts, and the links to the roster that format 1 left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.apps.registry import Apps
from msgspec.structs import replace

from campaigns.models.frozen import freeze, thaw
from campaigns.upgrades.log_wording import Known, subject_of, with_facts
from rebellion.actions import ACTIONS
from rebellion.edits.roster_check import contradicted_entries, unexplained_roster_changes
from rebellion.engine.log import Entry, Said
from rebellion.events import EVENTS
from rebellion.narration.origins import CausedEffect, Logged, is_of_source
from rebellion.sheet.roster import Officer
from rebellion.sheet.state import Sheet

_MODELS = {"Officer": "officer", "Team": "team", "Ally": "ally", "Effect": "effect"}
_FORMER_START = re.compile(r"Before: .*from week (\d+)")


def derive_facts(apps: Apps, campaign: Any, today: Sheet) -> None:
    """It uses only the models' fields, since a migration's models have nothing else."""
    rows = logged_with_facts(apps, campaign, today)
    effects = apps.get_model("campaigns", "Effect").objects.filter(campaign=campaign, source__in=[*EVENTS, *ACTIONS])
    rows = with_effects(rows, [CausedEffect(*row) for row in effects.values_list("number", "source", "first_week")])
    model = apps.get_model("campaigns", "LogEntry")
    for start in range(0, len(rows), 200):
        changed = [
            model(pk=pk, data=freeze(entry), members=f" {' '.join(map(str, sorted(entry.members)))} ")
            for pk, entry, _ in rows[start : start + 200]
        ]
        model.objects.bulk_update(changed, ["data", "members"])
    _name_secret_steps(campaign, {row.id: row.entry for row in rows})


def logged_with_facts(apps: Apps, campaign: Any, today: Sheet) -> list[Logged]:
    """The whole log, oldest first. Nothing is saved."""
    stored = campaign.log.order_by("pk").values_list("pk", "data", "undone")
    rows = [Logged(pk, thaw(data, Entry), undone) for pk, data, undone in stored.iterator()]
    known = _known(apps, campaign, rows, today)
    for place, row in enumerate(rows):
        rows[place] = row._replace(entry=with_facts(row.entry, known))
    opening = thaw(campaign.weeks.order_by("number").first().opening, Sheet)
    _link_removed_officers([row.entry for row in rows if not row.undone], opening, today)
    return rows


def _known(apps: Apps, campaign: Any, rows: list[Logged], today: Sheet) -> Known:
    known = Known()
    for model, kind in _MODELS.items():
        for row in apps.get_model("campaigns", model).objects.filter(campaign=campaign):
            known.names[row.number].add(row.name)
            known.kinds[row.number] = kind
            if kind == "effect":
                known.sources[row.number] = row.source
    for opening in campaign.weeks.values_list("opening", flat=True).iterator():
        for holder in thaw(opening, Sheet).holders:
            known.names[holder.id].add(holder.name)
    for _, entry, _ in rows:
        if (subject := subject_of(entry)) and subject.id:
            known.names[subject.id].add(subject.name)
        for line in entry.lines:
            if isinstance(line, Said) and line.about and line.text.endswith(joined := ": joined the rebellion."):
                known.names[line.about[0]].add(line.text.removesuffix(joined))
    unsigned = apps.get_model("campaigns", "Order").objects.filter(campaign=campaign, officer=None).order_by()
    accounts = {name for pair in unsigned.values_list("author__username", "author_name").distinct() for name in pair}
    known.accounts = set(filter(None, accounts)) - {o.name for o in today.officers if not today.is_hidden(o)}
    return known


def _link_removed_officers(log: list[Entry], opening: Sheet, today: Sheet) -> None:
    """In format 1, removing a hidden ally also removed their officer, and no entry named that officer."""
    removals = {place: entry for place, entry in enumerate(log) if entry.title == "Ally removed"}
    if not removals:
        return
    for place in list(contradicted_entries(log, today)):
        later = [entry for at, entry in removals.items() if at > place]
        if later and (added := log[place]).title == "Officer added":
            own = [entry for entry in later if entry.detail == added.detail]
            (own or later)[-1].swayed_by += added.about[-1:]
    for officer in list(unexplained_roster_changes(log, opening, today)):
        ally = officer.ally if isinstance(officer, Officer) else None
        if own := [entry for entry in removals.values() if ally in entry.about]:
            own[-1].swayed_by += (officer.id,)


def with_effects(rows: list[Logged], effects: Sequence[CausedEffect]) -> list[Logged]:
    """An event or an order of format 1 did not name the effect that it left."""
    naming, of_week, left = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in rows:
        of_week[row.entry.week].append(row)
        for member in row.entry.members:
            naming[member].append(row)
    for effect in effects:
        candidates = of_week[_week_of_cause(effect, naming[effect.id])]
        for row in _unmarked_causes(effect, naming[effect.id], candidates):
            left[row.id].append(effect.id)
    return [row._replace(entry=_marked(row.entry, tuple(left[row.id]))) if row.id in left else row for row in rows]


def _names_its_effect(entry: Entry) -> bool:
    return bool(entry.about if entry.kind == "event" else entry.lines and entry.lines[-1].about)


def _week_of_cause(effect: CausedEffect, naming: list[Logged]) -> int:
    """Worked out from the effect's first week, as it was before any edit by the GM."""
    said = (line.text for row in naming for line in row.entry.lines if isinstance(line, Said))
    begins = next((int(found[1]) for text in said if (found := _FORMER_START.match(text))), effect.first_week)
    return begins - (1 if effect.source in EVENTS or effect.source == "sabotage" else 0)


def _unmarked_causes(effect: CausedEffect, naming: list[Logged], candidates: list[Logged]) -> Iterator[Logged]:
    """Those that could have left it: they have its source, and come before the first entry that names it."""
    first = next(iter(naming), None)
    if first and first.entry.title == "Effect added":
        return
    if first and is_of_source(first.entry, effect) and _names_its_effect(first.entry):
        return
    for row in candidates:
        if (not first or row.id < first.id) and is_of_source(row.entry, effect) and not _names_its_effect(row.entry):
            yield row


def _marked(entry: Entry, effects: tuple[int, ...]) -> Entry:
    """Players gave an order, so it stays visible. Only its last line mentions the effect."""
    if entry.kind == "event":
        return replace(entry, about=entry.about + effects)
    if entry.lines and isinstance(last := entry.lines[-1], Said):
        return replace(entry, lines=[*entry.lines[:-1], replace(last, about=last.about + effects)])
    return entry


def _name_secret_steps(campaign: Any, entries: dict[int, Entry]) -> None:
    """A step's title is for the GM, but a secret one had the title that players read."""
    for step in campaign.steps.filter(title="Something unseen").only("campaign"):
        first = campaign.log.filter(step=step).order_by("pk").values_list("pk", flat=True).first()
        if first and entries[first].detail:
            campaign.steps.filter(pk=step.pk).update(title=entries[first].detail)
