from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS, connections

from campaigns.management import startup
from campaigns.services.audit import audit_site
from campaigns.services.backups.schema import Schema
from rebellion.words import counted


class Command(BaseCommand):
    help = "Check that every campaign's log adds up to its sheet. It changes nothing, and the site may be running."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        with startup.reaching_database():
            schema = Schema(connections[DEFAULT_DB_ALIAS])
            if schema.is_empty:
                raise CommandError("There is no site in this database.")
            if schema.is_behind or schema.is_newer:
                raise CommandError("This database is of another version. Start the site with the newer one first.")
            found = audit_site()
        for campaign, faults in found.items():
            for fault in faults:
                self.stdout.write(f"Campaign {campaign.pk}: {fault}")
        if unsound := sum(map(bool, found.values())):
            raise CommandError(f"Faults were found in {unsound} of {counted(len(found), 'campaign')}.")
        self.stdout.write(f"Checked {counted(len(found), 'campaign')}, and found no fault.")
