"""An export grows with what a campaign holds, and not with its square."""

import pytest

from campaigns.house_rules.services import add_custom
from campaigns.story.ending import finish_campaign
from rebellion.sheet.custom_actions import CustomAction
from tests.support.archives import exported, imported
from tests.support.table import Table

pytestmark = pytest.mark.django_db


def test_each_action_of_the_gms_own_adds_as_much_as_the_first():
    table, sizes = Table(), []
    for number in range(20):
        sizes.append(len(exported(table)))
        table.do(add_custom, CustomAction(f"Action {number:02}", text="word " * 300))
    assert sizes[-1] - sizes[-2] < 1.05 * (sizes[1] - sizes[0])
    table.play_week()
    assert exported(table).count(b"word " * 299) <= 3 * 20  # the sheet, the new week's opening, and the log
    table.rewind(5)
    assert len(imported(exported(table)).sheet.options.custom()) == 20


def test_revealing_every_secret_adds_as_much_for_each():
    def growth(count):
        perks = [{"perk": "bonus", "to": "loyalty", "value": 1}] * 5
        table = Table(allies=[{"name": f"Ally {n:02}", "hidden": True, "perks": perks} for n in range(count)])
        before = len(exported(table))
        table.do(finish_campaign, reveal=True)
        assert not [ally for ally in imported(exported(table)).sheet.allies if ally.hidden]
        return len(exported(table)) - before

    assert growth(30) < 3.2 * growth(10)
