"""Example games, die by die through the services and the database. The engine's own tests play them all."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from campaigns.core import commit
from campaigns.models.frozen import thaw
from campaigns.orders import requests
from campaigns.orders.services import queue_order
from campaigns.resolution.services import answer_question
from campaigns.setup.services import _create_campaign
from rebellion.engine.questions import Pick
from rebellion.gamefile.reader import read_game
from rebellion.gamefile.replay import FileAnswers, plan_of, play_story
from rebellion.gamefile.report import report
from rebellion.sheet.orders import Order
from tests.support.factories import UserFactory
from tests.support.marks import slow
from tests.support.table import Table

GAMES = [
    path
    for path in sorted((Path(__file__).parent.parent / "games").glob("*.json"))
    if "refused" not in json.loads(path.read_text(encoding="utf-8"))["expect"]
]
SAMPLE = GAMES[::10]
OTHERS = [path for path in GAMES if path not in SAMPLE]


def played(path):
    out = StringIO()
    call_command("play", str(path), "--json", stdout=out)
    return json.loads(out.getvalue())


def story_of(script, dice):
    def play(game):
        game.answer_source = dice
        play_story(game, script)

    return play


def queue_week(table, script):
    plan = plan_of(table.sheet, script)
    for request in plan.requests:
        table.do(requests.queue_request, request)
    recruits = {}  # the site gives each new team an id of its own
    for order in plan.orders:
        if order.action == "recruit_team":
            row = table.do(queue_order, replace(order, target=None))
            recruits[order.target] = thaw(row.data, Order).target
        else:
            ids = {key: recruits.get(getattr(order, key), getattr(order, key)) for key in ("team", "target")}
            table.do(queue_order, replace(order, **ids))


@pytest.mark.django_db
@pytest.mark.parametrize("path", [*SAMPLE, *slow(*OTHERS)], ids=lambda path: path.stem)
def test_the_site_agrees_with_play(path):
    file = read_game(path.read_bytes())
    table = Table(_create_campaign(UserFactory(), file.sheet, file.preset))
    for script in file.weeks:
        dice, number = FileAnswers(script), table.sheet.week
        if script.story:
            table.do(commit.edit_sheet, story_of(script, dice))
        queue_week(table, script)
        while table.sheet.week == number:
            now = table.now
            dice.phase = now.step.phase
            question = now.pause and now.pause.question
            # The site does not ask for a pick of one, which the file still lists.
            while (
                dice.picks
                and isinstance(question, Pick)
                and not any(option.label.lower() == dice.picks[0].lower() for option in question.options)
            ):
                dice.picks.popleft()
            table.do(answer_question, question and dice.ask(question, ("", None)))
        assert not any(dice.dice.values())
    assert report(table.sheet) == played(path)
    table.assert_adds_up()


@pytest.mark.django_db
@pytest.mark.parametrize("path", GAMES[5::20], ids=lambda path: path.stem)
def test_a_campaign_started_from_a_file_has_its_weeks(path):
    file = read_game(path.read_bytes())
    table = Table(_create_campaign(UserFactory(), file.sheet, file.preset, file.weeks))
    assert report(table.sheet) == played(path)
    assert table.campaign.weeks.count() == len(file.weeks) + 1
    table.assert_adds_up()
