"""The `sheet` of a game file."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from rebellion import limits
from rebellion.actions import ACTIONS
from rebellion.actions.sneaks import CACHE_SIZES
from rebellion.city import SETTLEMENT, City
from rebellion.effects import Effect
from rebellion.events import EVENTS
from rebellion.gamefile.nodes import Node, nearest
from rebellion.gamefile.perks import read_perk
from rebellion.kinds import KINDS, UNIQUE
from rebellion.limits import BOUNDS, MAX_LEVEL, MAX_MEMBERS, MAX_MODIFIER, MAX_PERKS, MAX_WEEK
from rebellion.options import Options
from rebellion.roster import (
    ABILITIES,
    ALLY_STATUSES,
    CHECKS,
    OFFICER_STATUSES,
    ROLES,
    TEAM_STATUSES,
    Ally,
    Cache,
    Delivery,
    Holder,
    Officer,
    Prisoner,
    Team,
)
from rebellion.sheet import Member, Sheet
from rebellion.words import quoted, same, to_id

H = TypeVar("H", bound=Holder)
WHOLE_FIGURES = tuple(figure for figure in BOUNDS if figure != "treasury")
_LISTS = ("officers", "teams", "allies", "caches", "effects", "prisoners", "deliveries", "waived")


def named(members: Iterable[H], name: str) -> H | None:
    return next((member for member in members if same(member.name, name)), None)


def read_sheet(node: Node, options: Options) -> Sheet:
    node.only("name", "focus", "quiet", "city", "redeemed", "recruits_waiting", *BOUNDS, *_LISTS)
    sheet = Sheet(node["focus"].id(CHECKS), options=options, quiet=node["quiet"].flag(), city=_city(node["city"]))
    if node["name"]:
        sheet.name = node["name"].name()
    for figure in WHOLE_FIGURES:
        setattr(sheet, figure, node[figure].whole(*BOUNDS[figure], getattr(sheet, figure)))
    sheet.treasury = _holding(node["treasury"], sheet.treasury)
    with node["supporters"].blamed():
        limits.require_people(sheet.supporters, sheet.population)
    sheet.redeemed = node["redeemed"].whole(0, MAX_MEMBERS, 0)
    sheet.recruits_waiting = node["recruits_waiting"].whole(0, limits.MAX_PEOPLE, 0)
    sheet.deliveries = node["deliveries"].each(_delivery, MAX_MEMBERS)
    readers: dict[str, Callable[[Node, Sheet], Member]] = {
        "allies": _ally,
        "officers": _officer,
        "teams": _team,
        "caches": _cache,
        "effects": read_effect,
        "prisoners": _prisoner,
    }
    for key, read in readers.items():
        for item in node[key].items(MAX_MEMBERS):
            sheet.put(read(item, sheet))
    return sheet


def _holding(node: Node, default: int) -> int:
    copper = node.gold() if node else default
    return copper if copper >= 0 else node.fail("This cannot be negative.")


def _city(node: Node) -> City:
    node.only(*SETTLEMENT, "martial_law", "base_value", "availability", "sale_rate", "districts")
    usual = City()
    districts = node["districts"].each(lambda district: to_id(district.name()), MAX_MEMBERS)
    return City(
        _six(node, usual.modifiers),
        _six(node["martial_law"].only(*SETTLEMENT), usual.martial_law),
        _holding(node["base_value"], usual.base_value),
        node["availability"].whole(0, 100, usual.availability),
        node["sale_rate"].whole(0, 100, usual.sale_rate),
        districts if node["districts"] else usual.districts,
    )


def _six(node: Node, usual: tuple[int, ...]) -> tuple[int, ...]:
    pairs = zip(SETTLEMENT, usual, strict=True)
    return tuple(node[name].whole(-MAX_MODIFIER, MAX_MODIFIER, value) for name, value in pairs)


def _new_name(node: Node, members: Iterable[Holder]) -> str:
    name = node["name"].name()
    with node["name"].blamed():
        limits.require_free_name(members, name)
    return name


def _member(node: Node, members: tuple[H, ...]) -> H:
    name = node.name()
    return named(members, name) or node.fail(
        f"{quoted(name)} is not on the sheet.{nearest(name, [member.name for member in members])}"
    )


def _ally(node: Node, sheet: Sheet) -> Ally:
    node.only("name", "level", "status", "perks")
    return Ally(
        sheet.new_id(),
        _new_name(node, sheet.allies),
        node["level"].whole(0, MAX_LEVEL, 1),
        node["status"].id(ALLY_STATUSES, "present"),
        node["perks"].each(read_perk, MAX_PERKS),
    )


def _officer(node: Node, sheet: Sheet) -> Officer:
    node.only("name", "role", "level", *ABILITIES, "npc", "leadership", "natural_leader", "status", "perks")
    name = _new_name(node, sheet.officers)
    ally = named(sheet.allies, name)
    return Officer(
        sheet.new_id(),
        name,
        node["role"].id(ROLES, ""),
        node["level"].whole(0, MAX_LEVEL, 1),
        tuple(node[ability].whole(-MAX_MODIFIER, MAX_MODIFIER, 0) for ability in ABILITIES),
        node["npc"].flag(),
        node["leadership"].flag(),
        node["natural_leader"].flag(),
        node["status"].id(OFFICER_STATUSES, "active"),
        ally.id if ally else None,
        node["perks"].each(read_perk, MAX_PERKS),
    )


def _team(node: Node, sheet: Sheet) -> Team:
    node.only("name", "kind", "manager", "status", "bonus_team", "perks", "tier", "size", "actions")
    kind = node["kind"].id((*KINDS, UNIQUE))
    for key in ("tier", "size", "actions"):
        if node[key] and kind != UNIQUE:
            node[key].fail("Only a unique team has this key.")
    return Team(
        sheet.new_id(),
        _new_name(node, sheet.teams),
        kind,
        node["status"].id(TEAM_STATUSES, "ready"),
        _member(node["manager"], sheet.officers).id if node["manager"] else None,
        node["bonus_team"].flag(),
        node["perks"].each(read_perk, MAX_PERKS),
        node["tier"].whole(1, limits.MAX_TIER, 1),
        node["size"].whole(0, limits.MAX_TEAM_SIZE, 0),
        node["actions"].each(lambda action: action.id(ACTIONS), len(ACTIONS)),
    )


def _cache(node: Node, sheet: Sheet) -> Cache:
    node.only("place", "size", "contents")
    return Cache(sheet.new_id(), node["place"].name(), node["size"].id(CACHE_SIZES, "minor"), node["contents"].text())


def read_effect(node: Node, sheet: Sheet) -> Effect:
    return _action_effect(node, sheet) if node["action"] else _event_effect(node, sheet)


def _event_effect(node: Node, sheet: Sheet) -> Effect:
    node.only("event", "persistent", "mitigated", "teams", "modifier", "tried", "next_try")
    event = EVENTS[node["event"].id(EVENTS)]
    if not event.lasts:
        node["event"].fail(f"{event.name} is over at once, so it cannot be in force.")
    persistent, mitigated = node["persistent"].flag(), node["mitigated"].flag()
    if persistent and not event.can_persist:
        node["persistent"].fail(f"{event.name} cannot be persistent.")
    if persistent and any(effect.persistent for effect in sheet.in_force(event.id)):
        node["event"].fail(f"{event.name} is already persistent.")
    teams = node["teams"].each(lambda name: _member(name, sheet.teams).id, 2)
    if len(set(teams)) != (2 if event.id == "rivalry" else 0):
        node["teams"].fail("A rivalry, and no other event, names two different teams.")
    to = node["modifier"].id(SETTLEMENT) if event.value and not event.to else ""
    return replace(
        event.effect(sheet, sheet.week, to),
        last_week=None if persistent else sheet.week,
        mitigated=mitigated and bool(event.skills),
        tried=node["tried"].flag(default=True),
        next_try=node["next_try"].whole(0, MAX_WEEK + 4, 0),
        teams=teams,
    )


def _action_effect(node: Node, sheet: Sheet) -> Effect:
    """One taken last week."""
    id = node["action"].id([id for id, action in ACTIONS.items() if action.leaves_effect])
    action, week = ACTIONS[id], sheet.week - 1
    if id in ("activate_safe_house", "covert_action"):
        return action.effect(sheet, week, place=node.only("action", "place")["place"].name())
    if id == "reduce_danger":
        return action.effect(sheet, week, to="danger", value=node.only("action", "value")["value"].whole(-1000, 1000))
    if id == "urban_influence":
        to = node.only("action", "modifier", "value")["modifier"].id(SETTLEMENT)
        return action.effect(sheet, week, to=to, value=node["value"].whole(-2, 2))
    node.only("action")
    return action.effect(sheet, week)


def _prisoner(node: Node, sheet: Sheet) -> Prisoner:
    team = node.only("team")["team"]
    return Prisoner(sheet.new_id(), _member(team, sheet.teams).id if team else None)


def _delivery(node: Node) -> Delivery:
    node.only("item", "week", "days")
    return Delivery(node["item"].name(), node["week"].whole(1, MAX_WEEK), node["days"].whole(1, 1000))
