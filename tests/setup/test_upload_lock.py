"""Reading an upload holds up nobody's write."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from campaigns.models import Campaign
from campaigns.setup.forms import starting as forms

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["settings/export/", "chronicle/5/game-file/"])
def test_a_file_is_read_outside_the_write_and_saved_once(table, gm, monkeypatch, path):
    download, depths, read_json = gm.get(table.url(path)), [], forms.read_json
    assert 'filename="gm-only-' in download.headers["Content-Disposition"]

    def watched(content):
        depths.append(len(connection.atomic_blocks))
        return read_json(content)

    monkeypatch.setattr(forms, "read_json", watched)
    sent = [{"once": "a token", "file": SimpleUploadedFile("a.json", download.content)} for _ in range(2)]
    first, again = (gm.post("/start/file/", data).url for data in sent)
    assert first == again == Campaign.objects.exclude(pk=table.campaign.pk).get().get_absolute_url()
    assert depths == [len(connection.atomic_blocks)]  # only the test's own transaction
