from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.roster import Officer
from campaigns.models.site import User

SUBJECTS = ("campaign", "week", "entry", "member")


class Note(models.Model):
    """For the GM's eyes only."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    subject = models.CharField(max_length=10)
    number = models.PositiveBigIntegerField(help_text="Of the week, the entry, or the member on the sheet")
    text = models.TextField()
    written = models.DateTimeField(null=True, help_text="When it was last saved; null if that was in format 1")

    class Meta:
        constraints = [
            models.UniqueConstraint("campaign", "subject", "number", name="one_note"),
            models.CheckConstraint(condition=Q(subject__in=SUBJECTS), name="note_subject"),
        ]

    def __str__(self) -> str:
        return self.text


class JournalNote(models.Model):
    """What anyone writes about a week, in Markdown, for all to read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    week = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    by = models.CharField(max_length=150, help_text="The name of the account, as it was then")
    text = models.TextField()
    words = models.TextField(help_text="The text, folded for searching")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "week"])]

    def __str__(self) -> str:
        return self.text


class ImportedAuthor(models.Model):
    """An account of the site that the campaign was exported from, with the keys of the rows that it wrote."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="imported_authors")
    name = models.CharField(max_length=150)
    membership = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+", help_text="Who it is here")
    is_awaited = models.BooleanField(default=True, help_text="Nobody has been matched to it, or chosen by a GM")
    notes = models.JSONField(default=list)
    orders = models.JSONField(default=list)
    requests = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Boon(models.Model):
    """A rank's boon that a PC has taken."""

    officer = models.ForeignKey(Officer, models.CASCADE, related_name="boons")
    rank = models.PositiveSmallIntegerField()
    choice = models.TextField(blank=True, help_text="The feat or gift")

    class Meta:
        constraints = [models.UniqueConstraint("officer", "rank", name="one_boon")]

    def __str__(self) -> str:
        return f"Rank {self.rank} for {self.officer}"
