"""Creating a campaign."""

from collections.abc import Sequence

from django.db import transaction

from campaigns import models
from campaigns.accounts.services import lock_account
from campaigns.core.commit import DICE, Played, save_played
from campaigns.core.store import write_figures
from campaigns.core.writer import open_writer
from campaigns.models import Campaign, Invite, User
from campaigns.roster.boons import take_earlier_boons
from campaigns.story.services import mark_happened, set_book
from rebellion.edits import sheet_edits
from rebellion.engine.answer_sources import RandomAnswers
from rebellion.engine.game import Game
from rebellion.engine.log import Entry
from rebellion.gamefile.reader import Script
from rebellion.gamefile.replay import play_week
from rebellion.sheet.orders import Plan
from rebellion.sheet.state import Sheet

MAX_CAMPAIGNS = 100


def may_start_campaign(user: User, *, lock: bool = False) -> bool:
    """Deleted campaigns count until they are purged. The lock makes two starts at once take turns."""
    if lock:
        lock_account(user)
    return user.memberships.filter(is_gm=True).count() < MAX_CAMPAIGNS


def start_campaign(user: User, sheet: Sheet, preset: str, weeks: Sequence[Script] = ()) -> Campaign:
    """With its invite link ready. Raises RefusedError if the weeks do not play."""
    with transaction.atomic():
        campaign = _create_campaign(user, sheet, preset, weeks)
        Invite.objects.create(campaign=campaign)
    return campaign


def move_in(
    user: User, sheet: Sheet, preset: str, weeks: Sequence[Script] = (), *, book: int = 1, happened: Sequence[str] = ()
) -> Campaign:
    """Start a campaign that was played elsewhere until this sheet. Its PCs have taken their boons so far.

    `happened` has the ids of the ready-made beats that count as played.
    """
    with transaction.atomic():
        campaign = start_campaign(user, sheet, preset, weeks)
        with open_writer(campaign.pk, user) as writer:
            take_earlier_boons(writer, writer.full_sheet.officers, sheet.rank)
            set_book(writer, book)
            mark_happened(writer, happened)
    return writer.campaign


def _create_campaign(user: models.User, sheet: Sheet, preset: str, weeks: Sequence[Script] = ()) -> models.Campaign:
    """Start from a sheet, and play a game file's weeks on it. Raises RefusedError if they do not play."""
    sheet = sheet.copy()
    with transaction.atomic():
        campaign = models.Campaign(preset=preset)
        write_figures(campaign, sheet)
        campaign.save()
        campaign.memberships.create(user=user, is_gm=True)
        openings = [models.Week(campaign=campaign, number=sheet.week, **models.Week.columns(sheet))]
        log: list[Entry] = []
        sheet_edits.open_log(Game(sheet, RandomAnswers(DICE), Plan(), log))
        for script in weeks:
            play_week(sheet, script, log)
            openings.append(models.Week(campaign=campaign, number=sheet.week, **models.Week.columns(sheet)))
        models.Week.objects.bulk_create(openings)
        with open_writer(campaign.pk, user) as writer:
            save_played(writer, sheet, [Played(log)])
    return writer.campaign
