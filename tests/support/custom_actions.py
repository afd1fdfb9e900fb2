"""An action of the GM's own, for the tests that visit every route."""

from campaigns.house_rules.services import add_custom
from rebellion.dice import D6
from rebellion.sheet.custom_actions import CustomAction
from rebellion.sheet.story import Change


def stage_custom_action(table):
    own = CustomAction("Print Pamphlets", check="secrecy", dc=15, success=(Change("supporters", by=D6),))
    table.do(add_custom, own)
