"""Taking up Pathfinder 2e's prices."""

from msgspec.structs import replace

from rebellion.edits.house_rules import with_rule
from rebellion.sheet.options import Options
from rebellion.sheet.price_lists import PF1E, PF2E
from rebellion.sheet.state import Sheet


def with_price_list(options: Options, *, pf2e: bool) -> Options:
    """With all of Pathfinder 2e's prices, or all of the first edition's."""
    price_list = PF2E if pf2e else PF1E
    options = replace(options, prices=price_list.prices)
    for action in PF2E.action_costs:
        rule = replace(options.rule_for(action), action=action, cost=price_list.action_costs.get(action))
        options = with_rule(options, rule)
    return options


def start(sheet: Sheet) -> Sheet:
    """A new rebellion's sheet under Pathfinder 2e. Like any other, it starts with its minimum treasury."""
    options = with_price_list(replace(sheet.options, pf2e=True), pf2e=True)
    return replace(sheet, options=options, treasury=PF2E.starting_treasury)
