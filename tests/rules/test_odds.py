"""The odds that pages show, compared with playing every result of the dice through the week's own step."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from rebellion import week
from rebellion.actions import ACTIONS
from rebellion.engine.answer_sources import AnswerSource
from rebellion.engine.game import Game
from rebellion.engine.log import Checked
from rebellion.engine.questions import Answer, Check, Choice
from rebellion.gamefile.reader import read_game
from rebellion.planning.picker import offers
from rebellion.planning.preview import PlanPreview
from rebellion.sheet import derived
from rebellion.sheet.orders import Order, Plan
from rebellion.sheet.state import ActingTeam
from tests.support.build import ally, encoded, game, lasting, officer, perk, team

ORDERS = {
    "recruit_supporters": {},
    "earn_gold": {},
    "gather_information": {},
    "spread_disinformation": {},
    "knowledge_check": {},
    "secure_cache": {"place": "A well", "size": "minor", "value": 50_00, "weight": 1, "buy": True},
    "sabotage": {},
    "reduce_danger": {},
    "rescue_character": {"who": "A printer", "level": 5},
    "activate_black_market": {},
    "recruit_team": {"kind": "sneaks", "name": "Owls"},
    "dismiss_team": {},
    "lie_low": {},
    "special": {"check": "loyalty", "dc": 14, "cost": 5_00},
}


def figures(sheet):
    own = {name: getattr(sheet, name) for name in ("treasury", "notoriety", "population")}
    return own | {"supporters": sheet.supporters + sheet.recruits_waiting, "danger": derived.danger(sheet)}


def outcomes(sheet, order, answers=(), chance=Fraction(1)):
    now = week.attempt(sheet, Plan((order,)), answers)
    if not now.pause:
        yield now, chance
    elif isinstance(question := now.pause.question, Choice):
        yield from outcomes(sheet, order, (*answers, Answer(choice="no", key=now.pause.key)), chance)
    else:
        dice = question.dice
        sums = [sum(faces) for faces in product(range(1, dice.sides + 1), repeat=dice.count)]
        for total in set(sums):
            answer, share = Answer(total=total, key=now.pause.key), Fraction(sums.count(total), len(sums))
            yield from outcomes(sheet, order, (*answers, answer), chance * share)


def sheet_and_order(action, seed):
    random = Random(seed)
    effects = [{"event": "week_of_secrecy"}, {"event": "low_morale"}, {"action": "sabotage"}]
    file = game(
        preset=random.choice(["quick", "guide"]),
        options={"recruits_wait": seed % 3 == 0},
        notoriety=(10, 0, 3, 98)[seed % 4],
        supporters=(25, 4)[seed % 2],
        officers=[officer("Ana", "strategist", cha=3), officer("Ben", "recruiter", level=3, cha=2)],
        teams=[team("All", "unique", tier=2, manager="Ana", actions=[a for a in ORDERS if ACTIONS[a].needs_team])],
        allies=[ally(perk("bonus", to=action, value=random.randint(-6, 9)), perk("reroll", check="secrecy"))],
        effects=[lasting("inquisition"), *random.sample(effects, seed % 3)],
    )
    sheet = read_game(encoded(file)).sheet
    sheet.turn.at, sheet.turn.covert = "order", ActingTeam(sheet.officers[1].id) if seed % 3 == 1 else None
    fields = dict(ORDERS[action])
    if ACTIONS[action].needs_team:
        fields["team"] = sheet.teams[0].id
    elif action == "dismiss_team":
        fields["target"] = sheet.teams[0].id
    return sheet, Order(action, strategist=seed % 2 == 0, **fields)


def test_every_action_with_a_check_is_tried():
    assert set(ORDERS) == {id for id, action in ACTIONS.items() if action.check or action.dc_text}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("action", ORDERS)
def test_the_odds_are_those_of_all_twenty_faces(action, seed):
    sheet, order = sheet_and_order(action, seed)
    sheet.answers = replace(sheet.answers, reroll="no")
    shown = PlanPreview(sheet, Plan((order,))).previews[0]
    played = list(outcomes(sheet, order))
    checks = [(next(x for x in now.log[0].lines if isinstance(x, Checked)), chance) for now, chance in played]
    assert {check.face for check, _ in checks} == set(range(1, 21))
    assert not shown.reroll
    assert shown.chance == (None if shown.check.dc is None else shown.check.chance)
    assert shown.check.chance == 100 * sum(chance for check, chance in checks if check.success is not False)

    ranges = {change.figure: change[1:] for change in shown.change_ranges}
    ranges.setdefault("treasury", (-shown.cost,) * 3)
    for figure, before in figures(sheet).items():
        changes = [(figures(now.sheet)[figure] - before, chance) for now, chance in played]
        mean = float(sum(change * chance for change, chance in changes))
        assert ranges.get(figure, (0, 0, 0)) == pytest.approx((min(changes)[0], max(changes)[0], mean)), figure


def test_a_worked_example():
    """Loyalty +1 against DC 14 is 40%; 2d6 has a mean of 7; a natural 1 costs 1d6."""
    sheet = read_game(encoded(game())).sheet
    shown = PlanPreview(sheet, Plan((Order("recruit_supporters"),))).previews[0]
    assert (shown.check.chance, shown.cost) == (40, 40_00)
    assert shown.change_ranges == [("supporters", 0, 12, pytest.approx(2.8)), ("notoriety", 0, 6, pytest.approx(0.175))]


class Faces(AnswerSource):
    """Gives each d20 the next of these faces and any other die a 1, and rerolls whenever that is not unwise."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def ask(self, question, scope):
        if isinstance(question, Choice):
            return Answer(choice="no" if question.unwise else "yes")
        return Answer(total=next(self.faces) if isinstance(question, Check) else question.dice.count)


def every_roll(sheet, orders, faces=()):
    """The sheet after the orders and its chance, for every sequence of d20s."""
    played = Game(sheet.copy(), Faces(faces), Plan(orders))
    try:
        while played.plan.orders:
            week.advance(played)
    except StopIteration:
        for face in range(1, 21):
            yield from every_roll(sheet, orders, (*faces, face))
    else:
        yield played.sheet, Fraction(1, 20 ** len(faces))


def sheet_with_rerolls(*givers):
    teams = [team("Fists", "freedom_fighters"), team("Carts", "merchants"), team("Mimes", "rumormongers")]
    allies = [ally(perk("reroll", check="security")) | {"name": name} for name in givers]
    sheet = read_game(encoded(game(teams=teams, allies=allies, notoriety=10))).sheet
    sheet.turn.at = "order"
    return sheet


def test_a_reroll_counts_in_the_chance_and_in_the_mean():
    sheet = sheet_with_rerolls("Chuko")
    for order in (Order("reduce_danger", team=sheet.teams[0].id), Order("earn_gold", team=sheet.teams[1].id)):
        shown = PlanPreview(sheet, Plan((order,))).previews[0]
        figure = "treasury" if shown.earnings else "danger"
        changes = [(figures(end)[figure] - figures(sheet)[figure], p) for end, p in every_roll(sheet, (order,))]
        exact = (figure, min(changes)[0], max(changes)[0], pytest.approx(float(sum(by * p for by, p in changes))))
        assert shown.reroll == "Chuko"
        assert exact in shown.change_ranges
        if shown.earnings:
            assert (shown.earnings, shown.chance) == (exact[1:3], None)
        else:
            assert shown.check.chance < shown.chance == round(100 * sum(p for by, p in changes if by < 0))


@pytest.mark.parametrize("givers", [["Chuko"], ["Chuko", "Vex"]])
def test_an_earlier_order_may_use_the_reroll_up(givers):
    sheet = sheet_with_rerolls(*givers)
    orders = (Order("recruit_team", kind="peddlers", name="Eels"), Order("reduce_danger", team=sheet.teams[0].id))
    sheet.remove(sheet.teams[2])
    exact = sum(p for end, p in every_roll(sheet, orders) if derived.danger(end) < derived.danger(sheet))
    assert PlanPreview(sheet, Plan(orders)).previews[1].chance == round(100 * exact)


def test_a_reroll_that_is_spent_or_for_another_check_does_not_count():
    sheet = sheet_with_rerolls("Chuko")
    secrecy = PlanPreview(sheet, Plan()).assess(Order("gather_information", team=sheet.teams[2].id))
    sheet.turn.rerolled = ((sheet.allies[0].id, "security"),)
    spent = PlanPreview(sheet, Plan()).assess(Order("reduce_danger", team=sheet.teams[0].id))
    assert [(shown.reroll, shown.chance) for shown in (secrecy, spent)] == [
        ("", secrecy.check.chance),
        ("", spent.check.chance),
    ]


def test_upkeep_may_use_the_reroll_up():
    """Loyalty +1 passes Upkeep's DC 10 six times in ten, and recruits four times in ten."""
    sheet = read_game(encoded(game(allies=[ally(perk("reroll", check="loyalty"))]))).sheet
    assert PlanPreview(sheet, Plan()).assess(Order("recruit_supporters")).chance == round(40 + 0.6 * 0.6 * 40)


@pytest.mark.parametrize(
    ("action", "preset", "risk"),
    [
        ("earn_gold", "quick", "a natural 1 draws notice"),
        ("recruit_supporters", "quick", "a natural 1 draws notice"),
        ("reduce_danger", "quick", "a failure draws notice and raises danger"),
        ("rescue_character", "quick", "it draws notice either way"),
        ("guarantee_event", "quick", "it draws notice"),
        ("sabotage", "guide", "a failure costs supporters"),
        ("sabotage", "quick", ""),
        ("lie_low", "quick", ""),
    ],
)
def test_the_risk_is_said_in_plain_words(action, preset, risk):
    needs_team = ACTIONS[action].needs_team
    teams = [team("All", "unique", tier=2, actions=[action if needs_team else "earn_gold"])]
    sheet = read_game(encoded(game(preset=preset, teams=teams, notoriety=10))).sheet
    order = Order(action, team=sheet.teams[0].id if needs_team else None, **ORDERS.get(action, {}))
    assert PlanPreview(sheet, Plan()).assess(order).risk == risk


def test_only_an_order_with_no_roll_has_a_sure_change():
    sheet = sheet_with_rerolls()
    sheet.put(sheet.teams[0], kind="unique", unique_actions=tuple(id for id in ACTIONS if ACTIONS[id].needs_team))
    sheet.treasury = 10_000_00
    best = [found.ways[0] for found in offers(PlanPreview(sheet, Plan())) if found.ways]
    sure = {way.action.id: way.sure_change for way in best if way.sure_change}
    assert sure == {"lie_low": ("notoriety", -3, -3, -3)}
