"""What belongs to the site, and to no campaign."""

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """`email` is empty, or an address that they have confirmed."""

    is_owner = models.BooleanField(default=False)
    unconfirmed_email = models.EmailField(blank=True)
    email_failure = models.TextField(blank=True, help_text="What they are told if the last e-mail to them failed")
    confirmation_failure = models.TextField(blank=True, help_text="The same, of the link to `unconfirmed_email`")
    muted_notices = models.JSONField(default=list, help_text="The kinds that they want no e-mail of")
    zone = models.CharField(max_length=64, blank=True, help_text="For the times in their e-mail")
    discord_id = models.CharField(max_length=20, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("is_owner", condition=models.Q(is_owner=True), name="one_owner")]


class Receipt(models.Model):
    """A form that has been carried out, so that sending it again does nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    next_url = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest


class BackupAttempt(models.Model):
    """A backup that was begun. It is not copied into a backup, and a restore leaves it as it is."""

    path = models.TextField()
    data_folder = models.TextField(help_text="Of the process that began it, which may be on another machine")
    started = models.DateTimeField()
    is_done = models.BooleanField(default=False)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.path
