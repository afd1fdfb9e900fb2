"""The people and things that the rebellion has. Ids are unique across a sheet, and never reused."""

from msgspec import Struct

from rebellion.effects import Effect
from rebellion.kinds import KINDS, UNIQUE
from rebellion.perks import Perk

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
CHECKS = ("loyalty", "secrecy", "security")
PAIRS = {"loyalty": ("con", "cha"), "secrecy": ("dex", "int"), "security": ("str", "wis")}
_PAIR_PLACES = {check: [ABILITIES.index(a) for a in pair] for check, pair in PAIRS.items()}

ROLES = {
    "demagogue": "Adds Con or Cha to Loyalty",
    "spymaster": "Adds Dex or Int to Secrecy",
    "partisan": "Adds Str or Wis to Security",
    "sentinel": "+1 to both secondary checks, and aid on one event a week",
    "strategist": "One more action a week, with +2 on its checks",
    "recruiter": "Adds their level to the supporters recruited",
}
OFFICER_STATUSES = ("active", "away", "missing", "captured", "retired")
SKILLS = ("bluff", "diplomacy", "heal", "intimidate", "perform", "sense_motive", "survival")
TEAM_STATUSES = ("ready", "disabled", "missing")
ALLY_STATUSES = ("present", "missing", "captured")


class Officer(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    role: str = ""
    level: int = 1
    modifiers: tuple[int, ...] = (0,) * len(ABILITIES)
    npc: bool = False
    leadership: bool = False
    natural_leader: bool = False
    status: str = "active"
    ally: int | None = None  # the ally who serves as this officer
    perks: tuple[Perk, ...] = ()
    skills: tuple[int | None, ...] = (None,) * len(SKILLS)  # the bonuses that are stored, for mitigations

    def pair(self, check: str) -> int:
        one, other = _PAIR_PLACES[check]
        return max(self.modifiers[one], self.modifiers[other])

    @property
    def is_pc(self) -> bool:
        return not self.npc and self.ally is None

    @property
    def charisma_bonus(self) -> int:
        cha = self.modifiers[-1]
        return max(cha + 1, 2) if self.natural_leader else max(cha, 0)

    @property
    def team_limit(self) -> int:
        return max(self.charisma_bonus, 1)


class Team(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    kind: str
    status: str = "ready"
    manager: int | None = None
    bonus_team: bool = False
    perks: tuple[Perk, ...] = ()
    unique_tier: int = 1
    unique_size: int = 0
    unique_actions: tuple[str, ...] = ()

    @property
    def tier(self) -> int:
        return self.unique_tier if self.kind == UNIQUE else KINDS[self.kind].tier

    @property
    def size(self) -> int:
        return self.unique_size if self.kind == UNIQUE else KINDS[self.kind].size

    @property
    def actions(self) -> tuple[str, ...]:
        return self.unique_actions if self.kind == UNIQUE else KINDS[self.kind].actions


class Ally(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    level: int = 1
    status: str = "present"
    perks: tuple[Perk, ...] = ()
    hidden: bool = False

    @property
    def peril_dc(self) -> int:
        return max(20 - self.level, 10)


class Cache(Struct, frozen=True, omit_defaults=True):
    id: int
    place: str
    size: str
    contents: str = ""

    @property
    def name(self) -> str:
        return self.place


class Prisoner(Struct, frozen=True, omit_defaults=True):
    id: int
    team: int | None = None  # the team that this traitor betrayed


class Delivery(Struct, frozen=True):
    item: str
    week: int  # when it was ordered
    days: int

    @property
    def due_week(self) -> int:
        return self.week + self.days // 7


Holder = Officer | Ally | Team | Effect
