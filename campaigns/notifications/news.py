"""Lists the news that is true of a campaign now. The outbox queues it, and drops what has stopped being true."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec
from django.utils import timezone

from campaigns.core import delegation, records
from campaigns.core.reader import CampaignReader, MembershipInfo, membership_info
from campaigns.core.state import CampaignState
from campaigns.orders import readiness
from campaigns.pace import selectors as pace
from campaigns.resolution import catch_up
from rebellion import week
from rebellion.engine.questions import Choice, Skill

# What a user can ask to be e-mailed about, and the kinds of notice that each covers.
TOPICS = {
    "open": ("Orders are open", ("open",)),
    "deadline": ("The deadline is near, and I am not ready", ("deadline",)),
    "turn": ("My roll or choice is wanted, or my order has lost its slot", ("roll", "choice", "displaced")),
    "story": ("The week’s story", ("story", "played")),
    "gm": ("As a GM: everyone is ready, or a decision waits", ("ready", "waits")),
}
# These say that someone is awaited. They are news again each time that they become true.
AWAITING = ("roll", "choice", "displaced", "waits")


class News(NamedTuple):
    kind: str
    week: int
    subject: str  # distinguishes it from other news of the same kind and week
    readers: Sequence[MembershipInfo]
    detail: str = ""  # for a GM's eyes only


def current_news(state: CampaignState, guest: CampaignReader) -> list[News]:
    """All but the stories, which are news only when a week has just ended."""
    if state.campaign.finished or state.campaign.deleted:
        return []
    progress = catch_up.progress(state)
    if not progress or progress.is_over:
        return [*_about_orders(state, guest), *_turn(state), *_gms_turn(state, guest, pace.gm_is_needed_for(state))]
    if not progress.waits:
        return []
    return [*_turn(state), *_gms_turn(state, guest, pace.SCREEN if state.campaign.screened else pace.DECISION)]


def _about_orders(state: CampaignState, guest: CampaignReader) -> Iterator[News]:
    number, settings = state.campaign.week, state.pace
    if settings.has_begun or not week.is_ahead(guest.visible_sheet, guest.visible_plan(), "order"):
        return
    deciding = readiness.still_deciding(guest)
    # Everyone's Ready is cleared by a rewind and by taking one back, so each of those opens the orders anew.
    acts = ("rewound", "rewind_taken_back")
    rewinds = state.campaign.log.filter(kind="undo", data__data__facts__act__in=acts).count()
    yield News("open", number, str(rewinds), deciding)
    is_near = settings.remind_at is not None and settings.remind_at <= timezone.now()
    if is_near and deciding and not (settings.paused or settings.is_held):
        yield News("deadline", number, f"{settings.deadline}", deciding)
    orders = {row.pk: row.ready_orders for row in state.memberships}
    for membership in deciding:
        if membership.is_displaced:
            yield News("displaced", number, digest((membership.pk, orders[membership.pk])), [membership])
    if readiness.is_everyone_ready(guest):
        yield News("ready", number, digest((rewinds, sorted(filter(None, orders.values())))), _gms(guest))


def _turn(state: CampaignState) -> Iterator[News]:
    now = state.attempt()
    if now.pause and (delegates := delegation.delegates(state, now)):
        kind = "choice" if isinstance(now.pause.question, Choice | Skill) else "roll"
        declined = [row for row in state.memberships if row.declined == delegation.decline_key(state, now)]
        asked = sorted({row.pk for row in (*delegates, *declined)})
        # The dice that follow from a check get no notice of their own: whoever rolled it is at the page already.
        question = (_last_step_id(state), delegation.question_group(now.pause.key), asked)
        yield News(kind, state.campaign.week, digest(question), [membership_info(row) for row in delegates])


def _gms_turn(state: CampaignState, guest: CampaignReader, needed_for: str) -> Iterator[News]:
    if needed_for:
        # The GM plays these by hand, and their later steps are no news.
        place = 0 if needed_for in (pace.SCREEN, pace.EVENT_PHASE, pace.PAUSE) else _last_step_id(state)
        yield News("waits", state.campaign.week, str(place), _gms(guest), needed_for)


def _last_step_id(state: CampaignState) -> int:
    """The last step that was played. Two orders of one kind ask the same question, and this tells them apart."""
    steps = records.standing(state.campaign).filter(paused=False).exclude(key="")
    return steps.values_list("pk", flat=True).last() or 0


def _gms(guest: CampaignReader) -> list[MembershipInfo]:
    return [membership for membership in guest.memberships if membership.is_gm]


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:24]
