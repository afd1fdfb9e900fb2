from django.db import models
from django.db.models import Q

from campaigns.models.campaign import Campaign
from campaigns.models.roster import Officer

SUBJECTS = ("campaign", "week", "entry", "member")


class Note(models.Model):
    """For the GM's eyes only."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    subject = models.CharField(max_length=10)
    number = models.PositiveBigIntegerField(help_text="Of the week, the entry, or the member on the sheet")
    text = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint("campaign", "subject", "number", name="one_note"),
            models.CheckConstraint(condition=Q(subject__in=SUBJECTS), name="note_subject"),
        ]

    def __str__(self) -> str:
        return self.text


class Boon(models.Model):
    """A rank's boon that a PC has taken."""

    officer = models.ForeignKey(Officer, models.CASCADE, related_name="boons")
    rank = models.PositiveSmallIntegerField()
    choice = models.TextField(blank=True, help_text="The feat or gift")

    class Meta:
        constraints = [models.UniqueConstraint("officer", "rank", name="one_boon")]

    def __str__(self) -> str:
        return f"Rank {self.rank} for {self.officer}"
