"""The name that something had while it was hidden does not come back with an undo or a rewind."""

import pytest
from msgspec.structs import replace

from campaigns.roster.services import save_roster_entry
from campaigns.secrets.services import set_hidden
from tests.support.pages import client_of, submit
from tests.support.table import Table

pytestmark = pytest.mark.django_db

going_back = pytest.mark.parametrize("go_back", [Table.undo, lambda table: table.rewind(5)], ids=["undo", "rewind"])


@going_back
def test_a_tracker_that_is_renamed_and_revealed_in_one_save(go_back):
    table = Table(trackers=[{"name": "Betrayal", "hidden": True, "reading": {"label": "Betrayals", "per": 5}}])
    url = table.url(f"story/trackers/{table.sheet.trackers[0].id}/")
    submit(client_of(table.gm), url, name="Unrest", reading="Riots", hidden="")
    go_back(table)
    player = client_of(table.player())
    assert "Unrest" in player.get(table.url()).text
    assert not any("Betrayal" in player.get(table.url(page)).text for page in ("", "chronicle/5/"))


@going_back
@pytest.mark.parametrize("kind", ["allies", "effects"])
def test_an_ally_or_an_effect_that_is_renamed_and_then_revealed(go_back, kind):
    entry = {"name" if kind == "allies" else "custom": "Betrayal", "hidden": True}
    table = Table(**{kind: [entry]})
    table.do(save_roster_entry, replace(table.member("Betrayal"), name="Unrest"))
    table.do(set_hidden, table.member("Unrest"), hidden=False)
    go_back(table)
    assert [(each.name, each.hidden) for each in getattr(table.sheet, kind)] == [("Unrest", False)]
    player = client_of(table.player())
    assert not any("Betrayal" in player.get(table.url(page)).text for page in ("", "roster/", "chronicle/5/"))
