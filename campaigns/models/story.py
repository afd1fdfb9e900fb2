from hashlib import sha256

from django.db import models
from django.utils.functional import cached_property

from campaigns.models.campaign import Campaign
from campaigns.models.frozen import thaw
from campaigns.models.history import LogEntry
from rebellion.sheet import story


class Beat(models.Model):
    """The GM's preparation, which no undo or rewind changes. It is played while a log entry that names it stands."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="beats")
    book = models.PositiveSmallIntegerField(help_text="0 for a beat of any book")
    source = models.CharField(max_length=60, blank=True, help_text="The id of the ready-made beat that it began as")
    repeatable = models.BooleanField(default=False)
    happened = models.BooleanField(default=False, help_text="It counts as played, though the log does not tell of it")
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.beat.title

    @cached_property
    def beat(self) -> story.Beat:
        return thaw(self.data, story.Beat)


class Rumor(models.Model):
    """One of the GM's stock. It is told while the answer of one of its tellings stands."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rumors")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def digest(self) -> str:
        """A form sends it back, to show which text its user saw."""
        return sha256(self.text.encode()).hexdigest()[:16]


class Telling(models.Model):
    """A rumor that was given as the answer to a to-do."""

    rumor = models.ForeignKey(Rumor, models.CASCADE, related_name="tellings")
    answer = models.OneToOneField(LogEntry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.rumor)
