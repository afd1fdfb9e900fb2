"""Keeps the changes of a campaign's beats and actions linked to what they name."""

from campaigns import models
from campaigns.models.frozen import freeze
from rebellion.sheet.state import Sheet
from rebellion.story.links import Linker, targets_on


def follow_sheet(campaign: models.Campaign, before: Sheet, sheet: Sheet) -> Sheet:
    """Link the beats again if a name on the sheet has come, gone or changed. Returns the sheet, linked too."""
    if targets_on(before) != targets_on(sheet) or before.city.names != sheet.city.names:
        return link_beats(campaign, sheet, before)
    return Linker(sheet).sheet() if sheet.options.custom_actions or sheet.scheduled else sheet


def link_beats(campaign: models.Campaign, sheet: Sheet, before: Sheet | None = None) -> Sheet:
    """Save the beats whose links or names are out of date. Returns the sheet, linked too."""
    rows = list(campaign.beats.all())
    linker, changed = Linker(sheet, [row.beat for row in rows], before), []
    for row in rows:
        if (beat := linker.beat(row.beat)) != row.beat:
            row.data = freeze(beat)
            changed.append(row)
    models.Beat.objects.bulk_update(changed, ["data"])
    return linker.sheet()


def linker_for(campaign: models.Campaign, sheet: Sheet) -> Linker:
    return Linker(sheet, [row.beat for row in campaign.beats.all()])
