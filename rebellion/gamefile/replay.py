"""Playing the weeks of a game file. The site voids an illegal order and plays on; a file is exact."""

from collections import deque
from random import Random

from msgspec.structs import astuple

from rebellion import week
from rebellion.actions import ACTIONS
from rebellion.errors import IllegalError
from rebellion.game import Game
from rebellion.gamefile.nodes import named
from rebellion.gamefile.reader import Script
from rebellion.log import Entry
from rebellion.orders import Order, Plan, Request
from rebellion.perks import Bonus
from rebellion.phases import activity
from rebellion.questions import Answer, Choice, Pick, Question, Skill
from rebellion.sheet import Sheet
from rebellion.tables import Scope, Table, by_chance
from rebellion.words import listed, quoted, same

_NOBODY = -1  # the id of a name that is not on the sheet


class RefusedError(Exception):
    def __init__(self, message: str, week: int, order: int | None = None) -> None:
        super().__init__(message)
        self.week = week
        self.order = order


class FileTable(Table):
    """Answers from one week of a file. With `random`, it rolls what the file lacks."""

    def __init__(self, script: Script, random: Random | None = None) -> None:
        self.script = script
        self.random = random
        self.phase = "upkeep"
        self.dice = {sides: deque(faces) for sides, faces in script.dice.items()}
        self.picks = deque(script.picks)
        self.rerolls = None if isinstance(script.rerolls, bool) else iter(script.rerolls)

    def ask(self, question: Question, scope: Scope) -> Answer:
        match question:
            case Choice():
                return self._choose(question)
            case Skill():
                return Answer(total=self.script.totals.get((self.phase, question.topic, question.event)))
            case Pick():
                return self._pick(question)
            case _:
                return Answer(tuple(self._face(question.dice.sides) for _ in range(question.dice.count)))

    def require_spent(self) -> None:
        left = [f"d{sides} {list(faces)}" for sides, faces in self.dice.items() if faces]
        left += [f"the pick {quoted(pick)}" for pick in self.picks]
        if left:
            raise IllegalError(f"The week is over, and these were never used: {listed(left)[:200]}.")

    def _choose(self, question: Choice) -> Answer:
        if question.topic == "end":
            answer = Answer(choice="yes" if ("upkeep", "end", question.event) in self.script.totals else "no")
        elif question.topic == "reroll":
            wanted = next(self.rerolls, False) if self.rerolls else self.script.rerolls and not question.unwise
            answer = Answer(choice="yes" if wanted else "no")
        else:
            answer = Answer(choice=self.script.choices[question.topic])
        if not question.fits(answer):
            raise IllegalError(question.barred)
        return answer

    def _pick(self, question: Pick) -> Answer:
        if not self.picks:
            if self.random:
                return by_chance(question, self.random)
            raise IllegalError(f"The picks ran out: one is needed for “{question.purpose}”.")
        name = self.picks.popleft()
        for option in question.options:
            if same(option.label, name):
                return Answer(choice=option.id)
        could = listed((option.label for option in question.options), "or")
        raise IllegalError(f"The pick {quoted(name)} is impossible: “{question.purpose}” can be {could}.")

    def _face(self, sides: int) -> int:
        if not self.dice.get(sides):
            if self.random:
                return self.random.randint(1, sides)
            raise IllegalError(f"The dice ran out: the week needs another d{sides}.")
        face = self.dice[sides].popleft()
        if not 1 <= face <= sides:
            raise IllegalError(f"A d{sides} cannot show {face}.")
        return face


def play_week(sheet: Sheet, script: Script, log: list[Entry] | None, random: Random | None = None) -> None:
    number = sheet.week
    table = FileTable(script, random)
    try:
        game = Game(sheet, table, plan_of(sheet, script), log)
        while sheet.week == number:
            step = week.next_step(sheet, game.plan)
            table.phase = step.phase
            if step.id == "order":
                _require_in_turn(game, number)
            week.advance(game)
            _require_obeyed(game.plan, script, number)
        table.require_spent()
    except IllegalError as error:
        raise RefusedError(str(error), number) from None


def _require_in_turn(game: Game, number: int) -> None:
    """On the site, an order that fits an extra action passes those that have no slot."""
    if not activity.has_slot(game.sheet, first := game.plan.orders[0]):
        reason = "The only actions left this week are extra ones, for other orders."
        raise RefusedError(f"{ACTIONS[first.action].name}: {reason}", number, first.id)


def _require_obeyed(plan: Plan, script: Script, number: int) -> None:
    for item, status, reason in map(astuple, plan.outcomes):
        if isinstance(item, Order) and status != "done":
            written = script.orders[item.id - 1]
            unknown = [quoted(written[key]) for key in written if _is_nobody(item, key)]
            hint = f" Nobody on the sheet is called {listed(unknown, 'or')}." if unknown else ""
            raise RefusedError(f"{ACTIONS[item.action].name}: {reason}{hint}", number, item.id)
        if status == "void":
            raise RefusedError(reason, number)


def _is_nobody(order: Order, key: str) -> bool:
    return key in ("team", "target", "officer", "manager") and getattr(order, key) == _NOBODY


def plan_of(sheet: Sheet, script: Script) -> Plan:
    """The week's queue, with ids for names. A team still to be recruited gets its id here."""
    return Plan(_orders(sheet, script), _requests(sheet, script))


def standing_orders(sheet: Sheet, script: Script) -> tuple[Order, ...]:
    """A played week's orders again, without the GM's leave. A name that it recruited now means the team that it got."""
    return _orders(sheet, script, again=True)


def _orders(sheet: Sheet, script: Script, *, again: bool = False) -> tuple[Order, ...]:
    ids = {
        "team": {team.name.casefold(): team.id for team in sheet.teams},
        "officer": {officer.name.casefold(): officer.id for officer in sheet.officers},
    }
    orders = []
    for place, written in enumerate(script.orders, 1):
        fields = {key: value for key, value in written.items() if not (again and key == "allowed")}
        kinds = {"team": "team"} | {param.name: param.kind for param in ACTIONS[fields["action"]].params}
        for key, value in written.items():
            if kinds.get(key) in ids:
                fields[key] = ids[kinds[key]].get(value.casefold(), _NOBODY)
        if fields["action"] == "recruit_team":
            name = fields.get("name", "").casefold()
            fields["target"] = ids["team"][name] = (again and ids["team"].get(name)) or sheet.new_id()
        orders.append(Order(id=place, **fields))
    return tuple(orders)


def _requests(sheet: Sheet, script: Script) -> tuple[Request, ...]:
    requests = [Request("restore", team.id) for team in sheet.teams if any(same(team.name, n) for n in script.restore)]
    for name, check in script.moves.items():
        requests += [
            Request("move", holder.id, perk=place, check=check)
            for holder in sheet.holders
            for place, perk in enumerate(holder.perks)
            if same(holder.name, name) and isinstance(perk, Bonus) and perk.movable
        ]
    for name, copper in script.transfers:
        officer = named(sheet.officers, name)
        if not officer:
            raise IllegalError(f"{quoted(name)} is not an officer, and so cannot move gold.")
        requests.append(Request("transfers", officer.id, copper=copper))
    return tuple(requests)
