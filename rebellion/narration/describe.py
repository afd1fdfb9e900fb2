"""Effects, perks and figures in a player's words."""

from rebellion.actions import ACTIONS
from rebellion.gold import Gold
from rebellion.sheet import derived
from rebellion.sheet.effects import Effect
from rebellion.sheet.orders import Request
from rebellion.sheet.perks import (
    COVERED_ORDER,
    EVENT_ROLL,
    Bonus,
    ExtraAction,
    Grants,
    Immunity,
    ManagerGrants,
    NoShortage,
    Perk,
    QuietRescue,
    Reminder,
    Reroll,
    UpkeepChange,
    Uses,
)
from rebellion.sheet.roster import Team, find_perk
from rebellion.sheet.state import Sheet
from rebellion.words import listed, signed, title

_EFFECT_TEXTS = {
    "week_of_secrecy": "Gains of supporters are doubled",
    "all_is_calm": "No event, unless the rebellion causes one",
    "inquisition": "Losses of supporters are doubled, and martial law counts twice",
    "activate_black_market": "The base value is doubled",
}


_TARGET_TEXTS = {
    "all": "All checks",
    "actions": "Actions",
    COVERED_ORDER: "The order after a Covert Action",
    EVENT_ROLL: "Draws on the event table",
}


def _target(to: str) -> str:
    return _TARGET_TEXTS.get(to) or title(to)


def effect_amount(sheet: Sheet, effect: Effect) -> str:
    helps_all_checks = effect.source == "sabotage" and sheet.options.sabotage_helps_all_checks
    return f"{_target('all' if helps_all_checks else effect.to)} {signed(effect.amount)}" if effect.to else ""


def effect_helps(effect: Effect) -> bool:
    if effect.to:
        return (effect.amount > 0) != (effect.to == "danger")
    return effect.source in ACTIONS


def effect_text(sheet: Sheet, effect: Effect) -> str:
    if effect.teams:
        rivals = listed(team.name for id in effect.teams if (team := sheet.find(Team, id)))
        return f"{rivals} {'can act, as it is mitigated' if effect.mitigated else 'cannot act'}"
    if effect.perks:
        return "; ".join(perk_text(sheet, perk) for perk in effect.perks if perk.on)
    return effect.place or _EFFECT_TEXTS.get(effect.source) or ("Mitigated" if effect.mitigated else "")


def effect_span(sheet: Sheet, effect: Effect) -> str:
    start = f"from {_week(sheet, effect.first_week)} " if effect.first_week > sheet.week else ""
    if effect.last_week is None:
        return f"{'permanent' if effect.is_custom else 'persistent'} {start}".strip()
    last = _week(sheet, effect.last_week)
    if effect.ends_with_activity:
        return f"{start}until {last}’s Activity ends"
    return f"all of {last}" if start and effect.first_week == effect.last_week else f"{start}until {last} ends"


def _week(sheet: Sheet, week: int) -> str:
    return {0: "this week", 1: "next week"}.get(week - sheet.week, f"week {week}")


def extra_text(sheet: Sheet, action: str, manager: int | None) -> str:
    officer = sheet.holder(manager)
    whose = f", for a team that {officer.name} manages" if officer else ""
    return f"An extra {title(action) if action else 'action'} each week{whose}"


def perk_text(sheet: Sheet, perk: Perk) -> str:
    text = _perk_rule_text(sheet, perk)
    return f"{perk.label}: {text}" if perk.label else text


def _perk_rule_text(sheet: Sheet, perk: Perk) -> str:
    match perk:
        case Bonus():
            movable = ", movable" if perk.movable else ""
            with_team = " with a team" if perk.with_team else ""
            return f"{_target(perk.to)} {signed(perk.value)}{movable}{with_team}"
        case UpkeepChange():
            change = str(perk.change)
            floor = f", down to {perk.floor}" if perk.floor else ""
            return f"{title(perk.figure)} {'+' if change[0].isdigit() else ''}{change} at Upkeep{floor}"
        case Immunity():
            instead = f", with {perk.supporters} supporters instead" if perk.supporters else ""
            return f"Immunity to {title(perk.event)}{instead}"
        case Grants():
            return f"{title(perk.action)} needs no team"
        case Reroll():
            return f"One {title(perk.check)} reroll a week"
        case NoShortage():
            return "A treasury shortage costs nothing"
        case ExtraAction():
            return extra_text(sheet, perk.action, perk.manager)
        case ManagerGrants():
            return f"Teams managed gain {listed(map(title, perk.actions))}"
        case QuietRescue():
            return "Failed rescues add no notoriety"
        case Uses():
            return f"{title(perk.action)}: {perk.value} more a week"
        case Reminder():
            return f"Reminder, every {'week' if perk.every == 1 else f'{perk.every} weeks'}: {perk.text}"


def request_text(sheet: Sheet, request: Request) -> str:
    holder = sheet.holder(request.member)
    name = holder.name if holder else "Someone no longer on the roster"
    if request.step == "restore":
        return f"Restore {name} for {Gold(derived.restoration_cost(sheet))}"
    if request.step == "move":
        perk = find_perk(holder, request.perk)
        which = signed(perk.value) if isinstance(perk, Bonus) and perk.on else "bonus"
        return f"Move the {which} of {name} to {title(request.check)}"
    return f"{name} {'withdraws' if request.copper < 0 else 'deposits'} {Gold(abs(request.copper))}"


def event_chance_text(sheet: Sheet) -> str:
    if derived.event_is_forced(sheet):
        return "Because of this week’s orders"
    if derived.is_calm(sheet):
        return "All is calm"
    return f"Danger {derived.event_danger(sheet)} + notoriety{', doubled' if sheet.quiet else ''}"
