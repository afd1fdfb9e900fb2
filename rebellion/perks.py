"""What allies, officers and teams carry."""

from msgspec import Struct

from rebellion.dice import Dice

UPKEEP_FIGURES = ("notoriety", "supporters", "treasury")


class _Perk(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="perk"):
    on: bool = True


class Bonus(_Perk, frozen=True, tag="bonus"):
    to: str  # a check, "all", or an action
    value: int
    movable: bool = False


class UpkeepChange(_Perk, frozen=True, tag="upkeep"):
    figure: str
    change: Dice  # like the floor, in gp for the treasury
    floor: int = 0


class Immunity(_Perk, frozen=True, tag="immunity"):
    event: str
    supporters: Dice | None = None


class Grants(_Perk, frozen=True, tag="grants"):
    action: str


Perk = Bonus | UpkeepChange | Immunity | Grants
