"""Makes sure that a campaign which was just imported passes `rookery verify`, and says what that took."""

from django.db import transaction
from msgspec.structs import replace

from campaigns import models
from campaigns.backups import audit
from campaigns.core import commit, records
from campaigns.core.writer import SITE_NAME, CampaignWriter, open_writer
from campaigns.export.corrections import REASON, TITLE
from campaigns.models.frozen import freeze
from campaigns.rewind.services import open_rewind, take_back_rewind
from rebellion.edits import roster_check
from rebellion.edits.differences import changed_parts
from rebellion.edits.undo import reapply
from rebellion.engine.log import Entry
from rebellion.errors import IllegalError, MalformedError
from rebellion.gold import Gold
from rebellion.sheet.roster import Holder
from rebellion.sheet.state import Sheet
from rebellion.week import next_step
from rebellion.words import counted, listed

_MOST_NAMED = 4


def require_sound(campaign: models.Campaign) -> None:
    """Raises MalformedError for a fault that no correction can mend."""
    with open_writer(campaign.pk, None) as writer:
        _correct_undo_records(writer)
        if faults := audit.audit(writer.campaign):
            _correct_roster(writer)
            faults = audit.audit(writer.campaign)
        if faults:
            raise MalformedError(f"The parts of this export contradict each other. {faults[0]}")
        if open_rewind(writer) and not _can_take_back(campaign):
            records.make_rewind_final(campaign)
            _write(writer, "Rewind made final")


def notice(campaign: models.Campaign) -> str:
    """What the import corrected, if anything. Its entries bear the time at which the campaign was made."""
    entries = [row.entry for row in campaign.log.filter(by=SITE_NAME, created=campaign.created)]
    if not entries:
        return ""
    named = [_describe(entry) for entry in entries[:_MOST_NAMED]]
    if more := len(entries) - len(named):
        named.append(f"{more:,} more")
    return (
        "The file did not agree with its own log. It is imported as it stands, "
        f"with {counted(len(entries), 'correction')} in the log: {listed(named)}."
    )


def _describe(entry: Entry) -> str:
    for change in entry.changes:
        before, after = (Gold(n) if change.figure == "treasury" else f"{n:,}" for n in (change.before, change.after))
        return f"{change.figure.replace('_', ' ')} from {before} to {after} in week {entry.week}"
    return f"“{entry.title}”"


def _with_roster(sheet: Sheet, other: Sheet) -> Sheet:
    last_id = max(sheet.last_id, other.last_id)
    return replace(
        sheet, officers=other.officers, allies=other.allies, teams=other.teams, effects=other.effects, last_id=last_id
    )


def _correct_undo_records(writer: CampaignWriter) -> None:
    """Undo goes back to the sheet before a step, so that must have the roster which its week had come to."""
    campaign, corrected = writer.campaign, dict[int, Holder]()
    for week in campaign.weeks.filter(number__range=(campaign.week - 1, campaign.week)):
        recorded = week.sheet
        for step in records.standing(campaign).filter(week=week.number, paused=False):
            before, after = step.sheet_before, step.sheet_after
            pair = map(writer.with_secrets_of_today, (recorded, before))
            if step.undoable and (differing := _differing(*pair)):
                corrected |= {holder.id: holder for holder in differing}
                mended = _with_roster(before, recorded)
                step.before, step.after = freeze(mended), freeze(reapply(mended, before, after) or after)
                step.save(update_fields=["before", "after"])
            recorded = reapply(recorded, before, after) or recorded
    for holder in corrected.values():
        _write(writer, f"{holder.name} corrected for undo")


def _correct_roster(writer: CampaignWriter) -> None:
    """Record how the roster differs from what the log gives. Undo passes over it, since it has no true place."""
    campaign, sheet = writer.campaign, writer.full_sheet
    opening = campaign.weeks.get(number=sheet.week).sheet
    recorded = writer.with_secrets_of_today(audit.recorded_sheet(campaign, opening, sheet))
    log = [row.entry for row in campaign.log.filter(undone=False).defer("words")]
    unexplained = roster_check.unexplained_roster_changes(log, campaign.weeks.earliest("number").sheet, sheet)
    differing = {holder.id: holder for holder in (*unexplained, *_differing(recorded, sheet))}
    if not differing:
        return
    before = _with_roster(sheet, recorded)
    step = commit.new_step(writer, "", TITLE, *changed_parts(before, sheet))
    step.undoable = False
    step.save()
    for holder in differing.values():
        _write(writer, f"{holder.name} corrected", step, holder.id)


def _differing(one: Sheet, other: Sheet) -> list[Holder]:
    """Those that are not the same on both sheets, in the order of their ids."""
    return sorted(set(one.holders) ^ set(other.holders), key=lambda holder: (holder.id, holder.name))


def _can_take_back(campaign: models.Campaign) -> bool:
    """Whether the campaign would still add up. It is tried, and then rolled back."""
    with transaction.atomic(), open_writer(campaign.pk, None) as writer:
        rewind = open_rewind(writer)
        assert rewind
        writer.campaign.finished = False
        try:
            take_back_rewind(writer, rewind.pk)
            return not audit.audit(writer.campaign)
        except IllegalError:
            return False
        finally:
            transaction.set_rollback(True)


def _write(writer: CampaignWriter, title: str, step: models.Step | None = None, *about: int) -> None:
    campaign = writer.campaign
    phase = next_step(writer.full_sheet, writer.full_plan()).phase
    entry = Entry(campaign.week, phase, "ruling", "import", title, REASON, about, for_gm=True)
    campaign.log.create(
        step=step, audience=commit.Audience.GM, by=SITE_NAME, created=campaign.created, **models.LogEntry.columns(entry)
    )
