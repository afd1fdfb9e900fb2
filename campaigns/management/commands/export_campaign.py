from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.management import startup
from campaigns.models import Campaign
from campaigns.services.archive import export_campaign
from campaigns.services.archive.schema import FORMAT
from campaigns.services.private_files import is_free, written_aside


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
            _save(path, content)
        elif stream := getattr(self.stdout, "buffer", None):
            stream.write(content)  # as UTF-8, whatever the console's encoding
        else:
            self.stdout.write(content.decode())


def _save(path: Path, content: bytes) -> None:
    try:
        if not is_free(path):  # a slip could name the database itself
            with path.open("rb") as old:
                if FORMAT.encode() not in old.read(100):
                    raise CommandError(f"{path} exists, and is not an export. Name another file.")
        with written_aside(path) as stream:
            stream.write(content)
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}.") from error
