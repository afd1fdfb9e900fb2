from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.management import startup
from campaigns.models import Campaign
from campaigns.services.archive import export_campaign


class Command(BaseCommand):
    help = "Write a whole campaign, with its secrets, as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID", help="the number after /c/ in the campaign's address")
        parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="standard output unless given")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        campaigns = {str(campaign.pk): campaign for campaign in Campaign.objects.filter(deleted=None).order_by("pk")}
        if options["id"] not in campaigns:
            known = "".join(f"\n  {id}: {campaign}, week {campaign.week}" for id, campaign in campaigns.items())
            raise CommandError(
                f"There is no campaign {options['id']}. This site has{':' + known if known else ' none.'}"
            )
        content = export_campaign(campaigns[options["id"]].pk)
        if path := options["file"]:
            try:
                path.write_bytes(content)
            except OSError as error:
                raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
        elif stream := getattr(self.stdout, "buffer", None):
            stream.write(content)  # as UTF-8, whatever the console's encoding
        else:
            self.stdout.write(content.decode())
