"""From format 2 to format 3, for a database and for an import alike.

Things that were known by name or place get ids, log entries get their facts, and the records of changes lose what
they do not need.
"""

from collections.abc import Callable
from typing import Any

from django.apps.registry import Apps
from msgspec.structs import replace

from campaigns.models.frozen import freeze, thaw
from campaigns.upgrades.ally_in_peril import store_implied_picks
from campaigns.upgrades.author_names import fix_author_names
from campaigns.upgrades.log_facts import derive_facts
from campaigns.upgrades.perk_ids import PerkIds, request_with_id
from campaigns.upgrades.rumors import link_rumors
from campaigns.upgrades.secret_names import note_secret_names
from campaigns.upgrades.stored_sheet import read_sheet, write_sheet
from campaigns.upgrades.story_ids import sheet_with_ids, upgrade_beats
from rebellion.edits.differences import changed_parts, with_settings
from rebellion.sheet.orders import Request
from rebellion.sheet.state import Sheet

Upgrade = Callable[[Sheet], Sheet]


def upgrade_site(apps: Apps, schema_editor: object) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        upgrade_campaign(apps, campaign)


def upgrade_campaign(apps: Apps, campaign: Any) -> None:
    """It uses only the models' fields, since a migration's models have nothing else."""
    store_implied_picks(apps, campaign)
    link_rumors(apps, campaign)
    fix_author_names(apps, campaign)
    today = read_sheet(apps, campaign)
    derive_facts(apps, campaign, today)
    note_secret_names(apps, campaign)
    perk_ids = PerkIds(today.last_id)

    def upgraded(sheet: Sheet) -> Sheet:
        return sheet_with_ids(perk_ids.in_sheet(sheet))

    _upgrade_history(campaign, upgraded)
    today = upgraded(today)
    upgrade_beats(campaign, today)
    _upgrade_ways_back(apps, campaign, upgraded)
    write_sheet(apps, campaign, replace(today, last_id=perk_ids.last_id))
    _upgrade_requests(apps, campaign, today)


def _upgrade_history(campaign: Any, upgraded: Upgrade) -> None:
    """In the order of time, and one sheet at a time, since all of them together may be large."""
    weeks = [(number, 0, pk) for pk, number in campaign.weeks.values_list("pk", "number")]
    steps = [(week, 1, pk) for pk, week in campaign.steps.values_list("pk", "week")]
    for _, is_step, pk in sorted(weeks + steps):
        if is_step:
            _upgrade_step(campaign.steps.get(pk=pk), upgraded)
        else:
            week = campaign.weeks.filter(pk=pk)
            week.update(opening=freeze(upgraded(thaw(week.get().opening, Sheet))))


def _upgrade_step(step: Any, upgraded: Upgrade) -> None:
    before = upgraded(thaw(step.before, Sheet))
    if step.after:
        after = upgraded(thaw(step.after, Sheet))
        before, after = (with_settings(before), with_settings(after)) if step.undoable else changed_parts(before, after)
        step.after = freeze(after)
    step.before = freeze(before)
    step.save(update_fields=["before", "after"])


def _upgrade_ways_back(apps: Apps, campaign: Any, upgraded: Upgrade) -> None:
    for catch_up in apps.get_model("campaigns", "CatchUp").objects.filter(campaign=campaign):
        if catch_up.sheet:
            catch_up.sheet = freeze(upgraded(thaw(catch_up.sheet, Sheet)))
            catch_up.save(update_fields=["sheet"])
    for rewind in apps.get_model("campaigns", "Rewind").objects.filter(campaign=campaign):
        state = rewind.state["data"]
        state["sheet"] = freeze(upgraded(thaw(rewind.state | {"data": state["sheet"]}, Sheet)))["data"]
        rewind.save(update_fields=["state"])


def _upgrade_requests(apps: Apps, campaign: Any, today: Sheet) -> None:
    for row in apps.get_model("campaigns", "UpkeepRequest").objects.filter(campaign=campaign):
        if (request := thaw(row.data, Request)).step != "move":
            continue
        sheet = today
        if row.status != "queued" and (week := campaign.weeks.filter(number=row.week).first()):
            sheet = thaw(row.step.before if row.step and row.step.undoable else week.opening, Sheet)
        row.data = freeze(request_with_id(request, sheet))
        row.save(update_fields=["data"])
