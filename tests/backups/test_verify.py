import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from campaigns import models
from campaigns.rewind.services import rewind_to, rewind_token
from tests.support.archives import exported, imported, lived_in
from tests.support.running import MANAGE, environment

pytestmark = pytest.mark.django_db


def test_sound_campaigns_pass():
    table = lived_in()
    copy = imported(exported(table))
    copy.do(lambda writer: rewind_to(writer, copy.campaign.weeks.first(), "Again", rewind_token(writer)))
    call_command("verify", stdout=(out := StringIO()))
    assert out.getvalue() == "Checked 3 campaigns, and found no fault.\n"


def entry(campaign, topic):
    return next(row for row in campaign.log.filter(undone=False) if row.entry.topic == topic)


def double(row):
    row.pk = None
    row.save()


def alter_opening(campaign):
    week = campaign.weeks.get(number=6)
    week.sheet.supporters += 1
    campaign.weeks.filter(number=6).update(**models.Week.columns(week.sheet))


def row_of(campaign):
    return models.Campaign.objects.filter(pk=campaign.pk)


TAMPERINGS = {
    "The sheet has treasury": lambda c: row_of(c).update(treasury=F("treasury") + 1),
    "changes treasury from": lambda c: entry(c, "transfers").delete(),
    "The opening of week 6 has supporters": alter_opening,
    "Week 5 has the step 'chance' 2 times": lambda c: double(entry(c, "chance")),
    "Week 5 is over, but the log does not end it": lambda c: entry(c, "end").delete(),
    "Week 6 has no opening sheet": lambda c: c.weeks.filter(number=6).delete(),
    "other figures in the charts": lambda c: c.weeks.update(notoriety=99),
    "another amount in the treasury ledger": lambda c: c.log.update(copper=0),
    "in week 5: 0 in the queue, but 1 in the log": lambda c: models.Order.objects.update(status="queued"),
    "lacks the sheet before or after": lambda c: c.steps.filter(key="chance").update(after=None),
    "it is paused, but has results": lambda c: c.steps.filter(paused=True).update(answers=None),
    "takes up the week at 'chance'": lambda c: double(c.steps.get(key="chance")),
    "The sheet takes up the week": lambda c: c.steps.filter(paused=False).last().delete(),
    "has another role on the sheet": lambda c: models.Officer.objects.filter(campaign=c).update(role="recruiter"),
    "has left the roster, but no entry": lambda c: models.Team.objects.filter(campaign=c).update(gone=True),
    "cannot be read": lambda c: c.log.update(data={"version": 1, "data": []}),
}


def test_tampering_is_found():
    pk = lived_in().campaign.pk
    for words, tamper in TAMPERINGS.items():
        with transaction.atomic():
            tamper(models.Campaign.objects.get(pk=pk))
            with pytest.raises(CommandError, match="Faults were found in 1 of 2 campaigns") as raised:
                call_command("verify", stdout=(out := StringIO()))
            transaction.set_rollback(True)
        assert raised.value.returncode == 1
        lines = out.getvalue().splitlines()
        assert any(line.startswith(f"Campaign {pk}: ") and words in line for line in lines), words


def test_no_site_is_not_a_sound_one(tmp_path):
    done = subprocess.run([*MANAGE, "verify"], env=environment(tmp_path), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "CommandError: There is no site in this database.\n")
