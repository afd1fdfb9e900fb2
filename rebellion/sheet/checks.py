"""The named modifiers of a check. The sheet, the odds and the roll all come here."""

from operator import attrgetter
from typing import Annotated

from msgspec import Struct

from rebellion.sheet import derived
from rebellion.sheet.bounds import (
    ID,
)
from rebellion.sheet.effects import stacked
from rebellion.sheet.orders import Order
from rebellion.sheet.perks import COVERED_ORDER, Bonus
from rebellion.sheet.roster import SKILLS, Holder, Officer, Team
from rebellion.sheet.state import Sheet

ROLE_FOR = {"loyalty": "demagogue", "secrecy": "spymaster", "security": "partisan"}
MAX_SAFE_HOUSES = 5
_VALUE = attrgetter("value")


class Modifier(Struct, frozen=True, omit_defaults=True):
    label: str
    value: int
    who: str | int = ""  # kept apart from the label, so that no text is built until it is shown
    source: Annotated[int | None, ID] = None  # the officer, ally, team or effect behind it

    def __str__(self) -> str:
        return f"{self.label} {self.who}".strip()


def total(modifiers: list[Modifier] | tuple[Modifier, ...]) -> int:
    return sum(map(_VALUE, modifiers))


def modifiers(sheet: Sheet, check: str, order: Order | None = None) -> list[Modifier]:
    """The modifiers of an organization check, or of a check made for an order."""
    sums, key = sheet.roster_index.sums, (check, sheet.rank, sheet.focus, sheet.options.sentinel_helps_focus)
    found = [*(sums.get(key) or sums.setdefault(key, _of_rank_and_officers(sheet, check)))]
    for holder, perk in sheet.perks(Bonus):
        if perk.to in (check, "all") or (order and _aids(sheet, holder, perk, order)):
            found.append(Modifier(f"{perk.label}," if perk.label else "", perk.value, holder.name, holder.id))
    covered = (check, "all", "actions") if order else (check, "all")
    for effect in stacked(sheet.in_force()) if sheet.effects else ():
        if effect.to in covered or (effect.source == "sabotage" and sheet.options.sabotage_helps_all_checks):
            note = "(mitigated)" if effect.mitigated else ""
            found.append(Modifier(effect.name, effect.amount, note, effect.id))
    if check == "security" and sheet.effects and (houses := derived.protecting_houses(sheet)):
        found.append(Modifier("Safe houses", min(len(houses), MAX_SAFE_HOUSES)))
    return found + _for_order(sheet, order) if order else found


def _of_rank_and_officers(sheet: Sheet, check: str) -> list[Modifier]:
    focus = check == sheet.focus
    found = [
        Modifier("Focus, rank", sheet.rank // 2 + 2, sheet.rank)
        if focus
        else Modifier("Rank", sheet.rank // 3, sheet.rank)
    ]
    if best := _best(sheet, ROLE_FOR[check], check):
        found.append(_from(best, best.role.capitalize(), best.pair(check)))
    if (not focus or sheet.options.sentinel_helps_focus) and (sentinels := sheet.in_role("sentinel")):
        found.append(_from(sentinels[0], "Sentinel", 1))
    return found


def is_strategists(sheet: Sheet, order: Order) -> bool:
    turn = sheet.turn
    if turn.strategist_used or not (slots := turn.slots or derived.slots(sheet)).strategist:
        return False
    return order.strategist or (turn.spent >= slots.own and not derived.extra_for(sheet, order))


def managing(sheet: Sheet, team: Team | None) -> list[Modifier]:
    manager = sheet.roster_index.serving.get(team.manager) if team else None
    return as_manager(manager) if manager else []


def as_manager(manager: Officer) -> list[Modifier]:
    """What the officer adds to a team's checks while serving."""
    found = [Modifier("Manager", manager.charisma_bonus, manager.name, manager.id)]
    return [*found, _from(manager, "Leadership of", 2)] if manager.leadership else found


def sentinel_aid(sheet: Sheet, check: str) -> list[Modifier]:
    best = _best(sheet, "sentinel", check)
    return [_from(best, "Aid of Sentinel", max(best.pair(check), 0))] if best else []


def manipulation(sheet: Sheet) -> list[Modifier]:
    favor = sheet.turn.manipulated
    manager = sheet.serving(favor.manager) if favor else None
    return [_from(manager, "Events manipulated by", manager.charisma_bonus)] if manager else []


def best_skill(sheet: Sheet, skills: tuple[str, ...]) -> Modifier | None:
    """The highest bonus that a serving officer has stored in any of these."""
    stored = [
        _from(officer, f"{sheet.options.skill_name(skill)} of", bonus)
        for officer in sheet.officers
        for skill in skills
        if (bonus := officer.skills[SKILLS.index(skill)]) is not None and sheet.serves(officer)
    ]
    return max(stored, key=lambda modifier: modifier.value, default=None)


def _aids(sheet: Sheet, holder: Holder, perk: Bonus, order: Order) -> bool:
    if perk.to == order.action:
        team = order.team
    elif perk.to == COVERED_ORDER and sheet.turn.covert:
        team = sheet.turn.covert.team
    else:
        return False
    return holder.id == team if isinstance(holder, Team) else team is not None or not perk.with_team


def _for_order(sheet: Sheet, order: Order) -> list[Modifier]:
    found = managing(sheet, sheet.team(order.team))
    if is_strategists(sheet, order):
        found.append(Modifier("Strategist’s order", 2, source=derived.strategist(sheet)))
    if sheet.turn.covert and (manager := sheet.serving(sheet.turn.covert.manager)):
        found.append(_from(manager, "Covert Action of", manager.charisma_bonus))
    return found


def _best(sheet: Sheet, role: str, check: str) -> Officer | None:
    return max(sheet.in_role(role), key=lambda officer: officer.pair(check), default=None)


def _from(officer: Officer, label: str, value: int) -> Modifier:
    return Modifier(label, value, officer.name, officer.id)
