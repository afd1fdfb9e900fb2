"""Whatever imports passes `verify`, and still does after going back."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaigns import models
from campaigns.export import checking
from campaigns.resolution import table_settings
from campaigns.rewind import undo
from campaigns.rewind.services import open_rewind
from rebellion.engine.log import Change
from rebellion.errors import MalformedError
from tests.support.archives import exported, imported
from tests.support.pages import client_of
from tests.support.table import Table

pytestmark = pytest.mark.django_db
SAID = "1 correction in the log: treasury from 500 gp to 777 gp in week 6."


@pytest.fixture
def table():
    """In week 6, with its Upkeep done."""
    table = Table()
    table.play_week()
    table.upkeep()
    return table


@pytest.fixture
def data(table):
    return json.loads(exported(table))


def corrections(table):
    return [(entry.week, *entry.changes) for entry in table.log(by="Rookery", undone=False)]


def assert_can_go_back(table):
    table.assert_adds_up()
    again = imported(exported(table))
    assert (checking.notice(again.campaign), exported(again)) == ("", exported(table))
    while undo.last_step(table.state()):
        table.undo()
        table.assert_adds_up()
    for week in (6, 5):
        again.rewind(week)
        again.assert_adds_up()


def test_an_edited_figure_is_a_correction_that_undo_takes_back(data):
    data["sheet"]["treasury"] = 77_700
    copy = imported(data)
    assert (copy.sheet.treasury, corrections(copy)) == (77_700, [(6, Change("treasury", 50_000, 77_700))])
    copy.undo()
    assert (copy.sheet.treasury, corrections(copy)) == (50_000, [])
    assert_can_go_back(imported(data))


def test_the_page_and_the_command_say_so(table, data, tmp_path):
    data["sheet"]["treasury"] = 77_700
    path, said = tmp_path / "edited.json", StringIO()
    path.write_text(json.dumps(data))
    call_command("import_campaign", path, "--gm", table.gm.username, stdout=said)
    assert SAID in said.getvalue()
    file = SimpleUploadedFile("edited.json", path.read_bytes())
    assert SAID in client_of(table.gm).post("/start/file/", {"file": file}, follow=True).text


def test_an_edited_opening_is_what_a_rewind_goes_back_to(data):
    data["weeks"][1]["opening"]["notoriety"] = 40
    copy = imported(data)
    assert corrections(copy) == [(5, Change("notoriety", 10, 40)), (6, Change("notoriety", 40, 10))]
    copy.rewind(6)
    assert copy.sheet.notoriety == 40
    assert_can_go_back(imported(data))


def first_change(data):
    return next(change for logged in data["log"] for change in logged["entry"].get("changes", ()))


@pytest.mark.parametrize(
    ("part", "key"),
    [
        (lambda data: data["weeks"][0]["opening"], "supporters"),
        (lambda data: data["steps"][1]["before"], "danger"),
        (lambda data: data["steps"][-1]["after"], "treasury"),
        (first_change, "before"),
        (first_change, "after"),
    ],
)
def test_a_figure_edited_elsewhere_leaves_the_sheet_as_it_is(table, data, part, key):
    part(data)[key] = 99
    copy = imported(data)
    assert copy.sheet == table.sheet
    assert any(99 in (change.before, change.after) for _, change in corrections(copy))
    assert_can_go_back(copy)


@pytest.mark.parametrize("in_opening", [False, True])
def test_an_edited_officer_is_a_correction_too(data, in_opening):
    data["sheet"]["officers"][0]["level"] = 9
    if in_opening:
        data["weeks"][1]["opening"]["officers"][0]["level"] = 9
    copy = imported(data)
    assert "Isolde corrected" in checking.notice(copy.campaign)
    copy.undo()
    assert copy.member("Isolde").level == 9
    assert_can_go_back(imported(data))


def test_a_team_that_was_deleted_from_the_file_stays_gone(data):
    del data["sheet"]["teams"][0]
    copy = imported(data)
    assert [team.name for team in copy.sheet.teams] == ["Herons"]
    assert_can_go_back(copy)


def test_a_rewind_that_could_no_longer_be_taken_back_is_made_final(table):
    table.rewind(5)
    data = json.loads(exported(table))
    assert open_rewind(imported(data).state())
    data["sheet"]["treasury"] = 77_700
    copy = imported(data)
    assert not open_rewind(copy.state())
    assert "Rewind made final" in checking.notice(copy.campaign)
    copy.assert_adds_up()


def test_a_correction_behind_the_screen_stays_there(table):
    table.do(table_settings.screen_this_week, wanted=True)
    table.reach("chance")
    table.choose_event("donation")
    table.reach("end")
    data = json.loads(exported(table))
    data["sheet"]["treasury"] = 77_700
    copy = imported(data)
    player = copy.player()
    assert copy.reader(player).visible_sheet.treasury == 50_000
    assert "Treasury corrected" not in client_of(player).get(copy.url("chronicle/6/")).text
    copy.do(table_settings.reveal_event)
    assert "Treasury corrected" in client_of(player).get(copy.url("chronicle/6/")).text


def test_what_no_correction_can_mend_is_refused(data):
    next(logged for logged in data["log"] if logged["entry"]["topic"] == "end")["undone"] = True
    with pytest.raises(MalformedError, match=r"contradict each other\. Week 5 is over, but the log does not end it"):
        imported(data)
    assert models.Campaign.objects.count() == 1


def test_a_correction_is_not_put_in_a_phase_that_was_undone(table):
    table.reach("end")
    while table.now.step.phase != "upkeep":
        table.undo()
    data = json.loads(exported(table))
    data["sheet"]["danger"] = 3
    assert [entry.phase for entry in imported(data).log(by="Rookery")] == ["upkeep"]
