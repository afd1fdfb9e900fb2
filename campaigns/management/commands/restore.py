from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.management import startup
from campaigns.models import Campaign, User
from campaigns.services.backups import BackupError, opened, restore
from rebellion.words import counted


class Command(BaseCommand):
    help = "Put a backup in place of the whole site. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace a site that has data, after saving it")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with opened(options["file"]) as backup:
                startup.migrate()
                kept = restore(backup, overwrite=options["overwrite"])
        except BackupError as error:
            raise CommandError(f"{options['file']} was not restored, and nothing has changed. {error}") from error
        held = f"{counted(User.objects.count(), 'account')} and {counted(Campaign.objects.count(), 'campaign')}"
        self.stdout.write(f"Restored {held}, as of {backup.taken:%Y-%m-%d %H:%M} UTC. Everyone must log in again.")
        if kept:
            self.stdout.write(f"What was here before is saved in {kept}")
