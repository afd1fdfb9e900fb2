from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.export import checking
from campaigns.export.importing import import_campaign
from campaigns.export.reading import read_archive
from campaigns.hosting import startup
from campaigns.management.game_files import read_bytes
from campaigns.models import User
from rebellion.errors import MalformedError
from rebellion.gamefile.nodes import read_json


class Command(BaseCommand):
    help = "Make a new campaign from an export."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--gm", metavar="NAME", help="the account that runs it; the site's owner unless given")

    def handle(self, *args: Any, **options: Any) -> None:
        startup.migrate()
        gm = _account(options["gm"])
        try:
            campaign = import_campaign(read_archive(read_json(read_bytes(options["file"]))), gm)
        except MalformedError as error:
            raise CommandError(f"Nothing was imported. {error}") from None
        self.stdout.write(
            f"Imported as campaign {campaign.pk}, at week {campaign.week}. Its GM finds the invite link under Settings."
        )
        if notice := checking.notice(campaign):
            self.stdout.write(notice)


def _account(name: str | None) -> User:
    accounts = User.objects.order_by("username")
    if name is None:
        found = accounts.filter(is_owner=True).first()
    else:
        found = accounts.filter(username=name).first() or accounts.filter(username__iexact=name).first()
    if found:
        return found
    if not (names := ", ".join(accounts.values_list("username", flat=True))):
        raise CommandError("This site has no accounts yet. Start it, and make the owner's account first.")
    problem = "This site has no owner" if name is None else f"There is no account {name}"
    raise CommandError(f"{problem}. Give --gm one of these: {names}.")
