"""`stories.json` holds what a player was told of each sample's weeks, before the log held facts."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from campaigns.models import Campaign
from tests.support.archives import imported
from tests.support.table import Table
from tests.support.told import told_weeks

HERE = Path(__file__).parent
TOLD = json.loads((HERE / "stories.json").read_bytes())


@pytest.mark.django_db
@pytest.mark.parametrize("sample", TOLD)
def test_an_export_tells_its_weeks_as_before(sample):
    table = imported((HERE / sample / "export.json").read_bytes())
    assert told_weeks(table.reader(table.player())) == TOLD[sample]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("sample", ["1", "2"])
def test_a_database_tells_its_weeks_as_before(sample):
    call_command("restore", HERE / sample / "backup.zip", stdout=StringIO())
    table = Table(Campaign.objects.get())
    assert told_weeks(table.reader(table.player())) == TOLD[sample]
