import pytest

from campaigns.core import commit
from campaigns.story.ending import ending_of
from rebellion.edits.sheet_edits import adjust_figure
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def set_notoriety(table, value):
    table.do(commit.edit_sheet, lambda game: adjust_figure(game, "notoriety", value, "A riot", relative=False))


def record(table, label):
    return dict(ending_of(table.reader()).totals)[label]


def test_the_highest_notoriety_is_a_peak_inside_a_week_unless_it_was_undone(table):
    set_notoriety(table, 70)
    set_notoriety(table, 5)
    set_notoriety(table, 90)
    table.undo()
    table.play_week()
    assert record(table, "Highest notoriety") == "70"


def test_a_district_that_was_removed_does_not_count_as_won():
    table = Table(city={"districts": ["redroof"], "won": ["redroof", "villegre"]})
    assert record(table, "Districts won") == "1 of 1"
