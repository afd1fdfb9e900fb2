"""The part `post` of scripts/bench."""

import os

import django
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
call_command("migrate", verbosity=0)

from tests.support.simulation.figures import print_figures  # noqa: E402

print_figures()
