"""Every campaign's own export imports."""

from pathlib import Path

import pytest

from tests.support.archives import exported, imported
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def test_after_an_ignored_invasion_is_undone_at_its_mitigation():
    table = Table(teams=[{"name": name, "kind": "peddlers"} for name in ("Traders", "Herons", "Buskers")])
    table.reach("chance")
    table.choose_event("invasion")
    table.type("ignore", 1, str(table.id("Traders")), 1, str(table.id("Herons")))
    assert table.now.pause.question.topic == "mitigate"
    table.undo()
    copy = imported(exported(table))
    assert exported(copy) == exported(table)
    copy.assert_adds_up()


def test_a_file_of_format_2_whose_undo_names_an_effect_that_never_was():
    copy = imported((Path(__file__).parent / "samples" / "undone_invasion.json").read_bytes())
    assert (copy.sheet.turn.drawn, copy.sheet.effects, len(copy.sheet.teams)) == ("invasion", (), 3)
    assert copy.log()[-1].title == "Undone"
    copy.play_week()
    copy.assert_adds_up()
