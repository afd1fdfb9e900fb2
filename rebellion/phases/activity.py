"""Phase 2: Activity."""

from rebellion import checks, standing
from rebellion.actions import ACTIONS
from rebellion.errors import IllegalError
from rebellion.game import Game, require_gold
from rebellion.orders import Order, Plan
from rebellion.perks import Grants
from rebellion.phases.step import Step
from rebellion.roster import Team
from rebellion.sheet import Sheet
from rebellion.words import counted

_LYING_LOW = "Lie Low takes the whole week."


def is_lying_low(sheet: Sheet) -> bool:
    return sheet.options.lie_low_takes_whole_week and "lie_low" in sheet.turn.taken


def actions_left(sheet: Sheet) -> int:
    return 0 if is_lying_low(sheet) else max(standing.slots(sheet).total - len(sheet.turn.taken), 0)


def is_granted(sheet: Sheet, action: str) -> bool:
    return any(perk.action == action for _, perk in sheet.perks(Grants))


def judge(sheet: Sheet, order: Order) -> None:
    """Raise IllegalError unless the order could be carried out now, given a free action."""
    action = ACTIONS[order.action]
    for param in action.params:
        param.judge(sheet, getattr(order, param.name))
    if is_lying_low(sheet):
        raise IllegalError(_LYING_LOW)
    if order.strategist and not standing.slots(sheet).strategist:
        raise IllegalError("The rebellion has no Strategist this week.", "strategist")
    if order.strategist and sheet.turn.strategist_used:
        raise IllegalError("Only one order a week is the Strategist’s.", "strategist")
    if order.team is not None:
        _judge_team(sheet, order)
    elif action.needs_team and not is_granted(sheet, order.action):
        raise IllegalError(f"{action.name} needs a team.", "team")
    action.judge(sheet, order)
    require_gold(sheet, action.cost(sheet, order))


def _judge_team(sheet: Sheet, order: Order) -> None:
    team, turn = sheet.find(Team, order.team), sheet.turn
    if not team:
        raise IllegalError("That team is not on the roster.", "team")
    if order.action not in team.actions:
        raise IllegalError(f"{team.name} cannot take {ACTIONS[order.action].name}.", "team")
    if team.status != "ready":
        raise IllegalError(f"{team.name} is {team.status}.", "team")
    if team.id in turn.acted:
        raise IllegalError(f"{team.name} already acts this week.", "team")
    if standing.is_feuding(sheet, team):
        raise IllegalError(f"{team.name} cannot act, because of a Rivalry.", "team")
    if sheet.options.new_teams_wait and team.id in turn.recruited + turn.upgraded:
        raise IllegalError(f"{team.name} cannot act in the week it is recruited or upgraded.", "team")


def take_order(game: Game) -> None:
    """The first order in the queue. One that is illegal now is void, and uses no action."""
    order = game.plan.orders[0]
    game.sheet.turn.slots = standing.slots(game.sheet)
    try:
        judge(game.sheet, order)
    except IllegalError as error:
        _pass_over(game, order, "void", str(error))
    else:
        carry_out(game, order)
        game.plan.settle(order)


def carry_out(game: Game, order: Order) -> None:
    sheet, action = game.sheet, ACTIONS[order.action]
    turn = sheet.turn
    _introduce(game, "order", order)
    game.pay(action.cost(sheet, order))
    action.resolve(game, order)
    turn.strategist_used = turn.strategist_used or checks.is_strategists(sheet, order)
    turn.covert = action.cover(sheet, order)
    turn.taken += (order.action,)
    if order.team is not None:
        turn.acted += (order.team,)


def close(game: Game) -> None:
    sheet = game.sheet
    sheet.turn.slots = standing.slots(sheet)
    spent = f"The rebellion has only {counted(sheet.turn.slots.total, 'action')} this week."
    for order in game.plan.orders:
        _pass_over(game, order, "unused", _LYING_LOW if is_lying_low(sheet) else spent)
    game.begin("week", "close", "Activity closes")
    left = actions_left(sheet)
    game.describe("{} unused" if left else "Every action used", counted(left, "action"), minor=True)
    sheet.turn.covert = None
    for effect in sheet.effects:
        if standing.ends_before_event(sheet, effect):
            game.end(effect)


def _pass_over(game: Game, order: Order, status: str, reason: str) -> None:
    _introduce(game, status, order)
    game.say("{}", reason)
    game.plan.settle(order, status, reason)


def _introduce(game: Game, kind: str, order: Order) -> None:
    action = ACTIONS[order.action]
    game.begin(kind, action.id, action.name, subject=order.id)
    if game.log is None:
        return
    parts = [
        ("{}", game.sheet.find(Team, order.team)),
        ("{}", action.gist(game.sheet, order)),
        ("“{}”", order.note),
        ("ordered by {}", order.by),
    ]
    game.describe(" · ".join(form for form, part in parts if part), *(part for _, part in parts if part))


def _has_order(sheet: Sheet, plan: Plan) -> bool:
    return bool(plan.orders and actions_left(sheet))


STEPS = (
    Step("order", "activity", "Orders", take_order, _has_order, then="order"),
    Step("close", "activity", "Close the Activity phase", close),
)
