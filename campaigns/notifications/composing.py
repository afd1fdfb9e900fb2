"""What a notice says, and whether it is still true. Both are decided when it is sent."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from campaigns import models
from campaigns.core.reader import CampaignReader, uncached_reader
from campaigns.core.state import CampaignState
from campaigns.notifications import account_mail, discord, mail, texts
from campaigns.notifications.awaited import current_news
from campaigns.notifications.delivery import Reply
from campaigns.notifications.news import News

MAX_PARTS = 10  # of one message
Part = Callable[[], Reply]


def parts_of(notice: models.Notice) -> list[Part]:
    """Each sends one message. There are none if the notice is out of date."""
    if not notice.campaign:
        return account_mail.parts_of(notice)
    if not (campaign := models.Campaign.objects.filter(pk=notice.campaign.pk, deleted=None).first()):
        return []
    state = CampaignState(campaign)
    guest = uncached_reader(state, is_gm=False)
    if not (news := _news_of(state, guest, notice)):
        return []
    if notice.webhook:
        text, mentions = texts.for_discord(guest, news, {row.user_id: row.user.discord_id for row in state.memberships})
        parts = list(islice(discord.split_message(text), MAX_PARTS + 1))
        if len(parts) > MAX_PARTS:
            parts[MAX_PARTS - 1 :] = ["The rest is in the chronicle."]
        return [partial(discord.post, notice.webhook.url, part, mentions) for part in parts]
    row = next((row for row in state.memberships if row.user_id == notice.user_id), None)
    if not (row and mail.is_wanted(row, news.kind) and any(each.pk == row.pk for each in news.readers)):
        return []
    return [partial(mail.send_notice, row, texts.for_email(guest, news, row.user.zone))]


def _news_of(state: CampaignState, guest: CampaignReader, notice: models.Notice) -> News | None:
    named = (notice.kind, notice.week, notice.subject)
    if notice.kind == "test" or (notice.kind in ("story", "played") and notice.week < state.campaign.week):
        return News(*named, guest.memberships)
    return next((news for news in current_news(state, guest) if news[:3] == named), None)
