"""The one way to change a campaign. A service is given a writer, inside the transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone
from django.utils.functional import cached_property

from campaigns import models
from campaigns.core.reader import CampaignReader, MembershipInfo, membership_of, uncached_reader
from campaigns.core.state import CampaignState, hidden_ids
from campaigns.core.transactions import time_limit, write_once
from campaigns.core.visibility import PlayersSnapshot
from rebellion.errors import IllegalError
from rebellion.sheet.state import Sheet

SITE_NAME = "Rookery"  # who the log names for a write that no user made
# Sent at the end of every write, inside its transaction, with the site's `writer` and the time at which it `began`.
write_ending = Signal()


class CampaignWriter(CampaignState):
    """With no membership, the site itself is acting, and may do all that a GM may."""

    def __init__(self, campaign: models.Campaign, membership: models.Membership | None) -> None:
        super().__init__(campaign)
        self.user = membership.user if membership else None
        self.username = self.user.username if self.user else SITE_NAME
        self.membership_id = membership.pk if membership else 0
        self.is_gm = membership.is_gm if membership else True
        self.next_url = ""  # where a repeat of this write is led

    def require_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied("Only a GM can do that.")

    def require_open(self) -> None:
        if self.campaign.finished:
            raise IllegalError("The campaign is finished. A GM can reopen it on the Story page.")

    @cached_property
    def hidden(self) -> frozenset[int]:
        """It does not rely on `Store.had_secrets`, since this write may hide something after the store is loaded."""
        return hidden_ids(self.campaign.pk)

    @property
    def visible_sheet(self) -> Sheet:
        """Input is checked against this one, so that no refusal gives a secret away."""
        return self.full_sheet if self.is_gm else self.players_sheet

    @cached_property
    def reader(self) -> CampaignReader:
        """What the writing user sees."""
        reader = uncached_reader(self, is_gm=self.is_gm)
        site = MembershipInfo(0, 0, SITE_NAME, is_gm=True)
        return replace(reader, membership=next((m for m in reader.memberships if m.pk == self.membership_id), site))

    def reload(self, *, with_sheet: bool = False) -> None:
        """Call it after changing rows that the state or the reader holds, and `with_sheet` after a rollback."""
        for name in ("_order_rows", "requests", "paused", "hidden", "memberships", "players_sheet", "reader"):
            vars(self).pop(name, None)
        if with_sheet:
            vars(self).pop("store", None)


@contextmanager
def write_campaign(
    campaign_id: int, user: models.User | None, token: str = "", session_key: str = ""
) -> Iterator[CampaignWriter]:
    """Lock the campaign and use up the one-use token. At the end, decide whether players' pages refresh.

    Raises Membership.DoesNotExist for an outsider, and the errors of `write_once`.
    """
    with write_once(token, session_key) as receipt, time_limit():
        row = models.Campaign.objects.filter(pk=campaign_id)
        row.update(revision=F("revision") + 1)  # this is the lock on both databases, so nothing is read before it
        if user:
            membership = membership_of(campaign_id, user)
            writer = CampaignWriter(membership.campaign, membership)
        else:
            writer = CampaignWriter(row.get(), None)
        before = PlayersSnapshot(writer) if writer.is_gm else None  # that a player acted is no secret
        began = timezone.now()
        yield writer
        if transaction.get_rollback():
            return
        receipt.next_url = writer.next_url
        write_ending.send(CampaignWriter, writer=CampaignWriter(row.get(), None), began=began)
        if before and not before.has_changed():
            row.update(unseen_writes=F("unseen_writes") + 1)
