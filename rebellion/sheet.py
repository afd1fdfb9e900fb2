"""The whole state of a rebellion.

The sheet and its turn are changed in place. All that they hold is immutable, so a copy is cheap.
"""

from collections.abc import Iterator
from typing import Any, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rebellion.city import City
from rebellion.effects import Effect
from rebellion.gold import GP
from rebellion.options import Options
from rebellion.perks import ManagerGrants
from rebellion.ranks import RANKS
from rebellion.roster import Ally, Cache, Delivery, Holder, Officer, Prisoner, Team

Member = Officer | Team | Ally | Effect | Cache | Prisoner
M = TypeVar("M", bound=Member)
P = TypeVar("P")

ROSTERS: dict[type, str] = {
    Ally: "allies",
    Officer: "officers",
    Team: "teams",
    Effect: "effects",
    Cache: "caches",
    Prisoner: "prisoners",
}
FIGURES = ("supporters", "treasury", "notoriety", "population", "danger", "rank", "max_rank")
MAX_NOTORIETY = 100


class Extra(Struct, frozen=True):
    """One more action from a perk, perhaps only of one kind, or only for one manager's teams."""

    holder: int
    action: str
    manager: int | None

    @property
    def is_free(self) -> bool:
        return not self.action and self.manager is None


class StandingAnswers(Struct, frozen=True, omit_defaults=True):
    """By the topic of the question. Empty means that the group is asked."""

    mitigate: str = ""
    end: str = ""
    pay: str = ""
    traitor: str = ""
    prisoners: str = ""
    invasion: str = ""
    protest: str = ""
    choose: str = ""
    reroll: str = ""


class StartDate(Struct, frozen=True):
    """The first day of week 1. Months and weekdays count from 1."""

    year: int
    month: int
    day: int
    weekday: int


class Slots(Struct, frozen=True):
    """The week's actions, counted when the Activity phase begins."""

    own: int
    strategist: bool
    extras: tuple[Extra, ...] = ()

    @property
    def free(self) -> int:
        """Those that any order may use."""
        return self.own + self.strategist + sum(extra.is_free for extra in self.extras)

    @property
    def total(self) -> int:
        return self.own + self.strategist + len(self.extras)


class Favor(Struct, frozen=True):
    """A Covert Action or a Manipulate Events that is waiting to count."""

    manager: int | None
    team: int | None = None


class Turn(Struct, omit_defaults=True):
    """Where the week stands. It starts afresh each week."""

    at: str = "move"  # the first step that may still come
    reminded: bool = False
    returning: tuple[int, ...] = ()
    slots: Slots | None = None
    strategist_used: bool = False
    granted: int = 0  # extra actions from the GM
    extras_used: tuple[Extra, ...] = ()
    rerolled: tuple[tuple[int, str], ...] = ()  # by holder and check
    taken: tuple[str, ...] = ()
    acted: tuple[int, ...] = ()
    recruited: tuple[int, ...] = ()
    upgraded: tuple[int, ...] = ()
    covert: Favor | None = None
    guaranteed: bool = False
    manipulated: Favor | None = None
    draws_left: int = 0
    draws_made: int = 0
    drawn: str = ""
    aided_draw: int = 0  # the draw whose event has the Sentinel's aid
    calm: bool = False
    events: tuple[str, ...] = ()

    @property
    def spent(self) -> int:
        """How many of the free actions are used."""
        return len(self.taken) - len(self.extras_used)


class Sheet(Struct, omit_defaults=True):
    focus: str
    name: str = "The Silver Ravens"
    options: Options = Options()
    week: int = 1
    rank: int = 1
    max_rank: int = 5
    supporters: int = 0
    population: int = 11_900
    treasury: int = 10 * GP
    notoriety: int = 0
    danger: int = 20  # the base rating
    quiet: bool = False
    city: City = City()
    officers: tuple[Officer, ...] = ()
    teams: tuple[Team, ...] = ()
    allies: tuple[Ally, ...] = ()
    caches: tuple[Cache, ...] = ()
    effects: tuple[Effect, ...] = ()
    prisoners: tuple[Prisoner, ...] = ()
    deliveries: tuple[Delivery, ...] = ()
    redeemed: int = 0
    recruits_waiting: int = 0
    last_events: tuple[str, ...] = ()
    last_id: int = 0
    answers: StandingAnswers = StandingAnswers()
    start_date: StartDate | None = None
    turn: Turn = field(default_factory=Turn)

    def copy(self) -> Self:
        return replace(self, turn=replace(self.turn))

    @property
    def min_treasury(self) -> int:
        return self.rank * 10 * GP

    @property
    def max_teams(self) -> int:
        return RANKS[self.rank].teams

    @property
    def counted_teams(self) -> int:
        return sum(not team.bonus_team for team in self.teams)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def all(self, kind: type[M]) -> tuple[M, ...]:
        members: tuple[M, ...] = getattr(self, ROSTERS[kind])
        return members

    def find(self, kind: type[M], id: int | None) -> M | None:
        for member in self.all(kind):
            if member.id == id:
                return member
        return None

    @property
    def holders(self) -> tuple[Holder, ...]:
        return self.officers + self.allies + self.teams + self.effects

    def holder(self, id: int | None) -> Holder | None:
        return next((holder for holder in self.holders if holder.id == id), None)

    def put(self, member: M, **changes: Any) -> M:
        """Add or replace a member. Roster order is the order of the ids."""
        member = replace(member, **changes)
        members = [other for other in self.all(type(member)) if other.id != member.id]
        members.append(member)
        members.sort(key=lambda other: other.id)
        setattr(self, ROSTERS[type(member)], tuple(members))
        return member

    def remove(self, member: Member) -> None:
        roster = ROSTERS[type(member)]
        setattr(self, roster, tuple(m for m in getattr(self, roster) if m.id != member.id))

    def status_of(self, officer: Officer) -> str:
        """An ally who serves as an officer shares that ally's status."""
        ally = self.find(Ally, officer.ally) if officer.ally else None
        return ally.status if ally and ally.status != "present" else officer.status

    def is_hidden(self, officer: Officer) -> bool:
        ally = self.find(Ally, officer.ally)
        return bool(ally and ally.hidden)

    def serves(self, officer: Officer) -> bool:
        return self.status_of(officer) == "active"

    def serving(self, id: int | None) -> Officer | None:
        officer = self.find(Officer, id)
        return officer if officer and self.serves(officer) else None

    def in_role(self, role: str) -> list[Officer]:
        return [o for o in self.officers if o.role == role and self.serves(o)]

    def managed_by(self, officer: Officer) -> list[Team]:
        return [team for team in self.teams if team.manager == officer.id]

    def actions_of(self, team: Team) -> tuple[str, ...]:
        """Its own, and those that its manager brings."""
        actions = team.actions
        if manager := self.serving(team.manager):
            ally = self.find(Ally, manager.ally)
            for perk in manager.perks + (ally.perks if ally else ()):
                if perk.on and isinstance(perk, ManagerGrants):
                    actions += tuple(action for action in perk.actions if action not in actions)
        return actions

    def perks(self, kind: type[P]) -> Iterator[tuple[Holder, P]]:
        """The working perks of one kind: officers', then allies', then teams', then effects'."""
        holders: list[Holder] = [o for o in self.officers if o.perks and self.serves(o)]
        holders += [ally for ally in self.allies if ally.status == "present"]
        holders += [team for team in self.teams if team.perks and team.status == "ready"]
        holders += [effect for effect in self.effects if effect.perks and effect.first_week <= self.week]
        for holder in holders:
            for perk in holder.perks:
                if perk.on and isinstance(perk, kind):
                    yield holder, perk

    def in_force(self, source: str = "") -> list[Effect]:
        return [e for e in self.effects if e.first_week <= self.week and source in ("", e.source)]
