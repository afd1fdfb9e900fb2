"""What allies, officers, teams and the GM's own effects carry."""

from typing import Annotated

from msgspec import Struct

from rebellion.dice import Dice
from rebellion.fields import PUBLIC, Between, Catalog, OneOf
from rebellion.sheet.bounds import (
    ACTION,
    ACTION_OR_NONE,
    EVENT,
    ID,
    MODIFIER,
    PEOPLE,
    WEEK_OR_NEXT,
)

UPKEEP_FIGURES = ("notoriety", "supporters", "treasury")
COVERED_ORDER = "covered_order"  # a bonus to what a Covert Action gives the next order
EVENT_ROLL = "event_roll"  # a bonus to every draw on the event table


class _Perk(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="perk"):
    on: Annotated[bool, PUBLIC] = True
    label: Annotated[str, PUBLIC] = ""  # a trait's name, or when it applies
    id: Annotated[int, PUBLIC, Between(0, ID.most)] = 0  # `Sheet.put` gives it one


class Bonus(_Perk, frozen=True, tag="bonus"):
    to: Annotated[str, PUBLIC, OneOf(Catalog.BONUS_TARGETS)]  # a check, "all", an action, COVERED_ORDER or EVENT_ROLL
    value: Annotated[int, PUBLIC, MODIFIER]
    movable: Annotated[bool, PUBLIC] = False
    with_team: Annotated[bool, PUBLIC] = False  # a bonus to an action that counts only when a team takes it
    trait: Annotated[str, PUBLIC] = ""  # the trait that it is, once it has another label


class UpkeepChange(_Perk, frozen=True, tag="upkeep"):
    figure: Annotated[str, PUBLIC, OneOf(UPKEEP_FIGURES)]
    change: Annotated[Dice, PUBLIC]  # like the floor, in gp for the treasury
    floor: Annotated[int, PUBLIC, PEOPLE] = 0


class Immunity(_Perk, frozen=True, tag="immunity"):
    event: Annotated[str, PUBLIC, EVENT]
    supporters: Annotated[Dice | None, PUBLIC] = None


class Grants(_Perk, frozen=True, tag="grants"):
    action: Annotated[str, PUBLIC, ACTION]


class Reroll(_Perk, frozen=True, tag="reroll"):
    check: Annotated[str, PUBLIC, OneOf(Catalog.CHECKS)]


class NoShortage(_Perk, frozen=True, tag="no_shortage"):
    pass


class ExtraAction(_Perk, frozen=True, tag="extra_action"):
    action: Annotated[str, PUBLIC, ACTION_OR_NONE] = ""
    manager: Annotated[int | None, PUBLIC, ID] = None  # only for a team that this officer manages


class ManagerGrants(_Perk, frozen=True, tag="manager_grants"):
    actions: Annotated[tuple[str, ...], PUBLIC, ACTION]


class QuietRescue(_Perk, frozen=True, tag="quiet_rescue"):
    pass


class Reminder(_Perk, frozen=True, tag="reminder"):
    text: Annotated[str, PUBLIC]
    every: Annotated[int, PUBLIC, WEEK_OR_NEXT] = 1


class Uses(_Perk, frozen=True, tag="uses"):
    """Raises an action's weekly limit."""

    action: Annotated[str, PUBLIC, ACTION]
    value: Annotated[int, PUBLIC, Between(1, 20)] = 1


Perk = (
    Bonus
    | UpkeepChange
    | Immunity
    | Grants
    | Reroll
    | NoShortage
    | ExtraAction
    | ManagerGrants
    | QuietRescue
    | Reminder
    | Uses
)
