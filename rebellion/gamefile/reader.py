"""A game file as a whole, and its weeks."""

import re
from difflib import get_close_matches
from typing import Any, NamedTuple

from msgspec import Raw

from rebellion.actions import ACTIONS, Action, action_of
from rebellion.actions.params import Param
from rebellion.errors import MalformedError
from rebellion.events import EVENTS
from rebellion.gamefile.beats import PlayedBeat, read_beats
from rebellion.gamefile.custom_actions import read_custom_actions
from rebellion.gamefile.districts import read_district
from rebellion.gamefile.nodes import Node, read_json
from rebellion.gamefile.options import read_options
from rebellion.gamefile.sheet_reader import read_sheet
from rebellion.gamefile.text import NOT_OURS
from rebellion.sheet import limits
from rebellion.sheet.city import SETTLEMENT
from rebellion.sheet.options import PRESETS, Options
from rebellion.sheet.roster import CHECKS
from rebellion.sheet.state import Sheet
from rebellion.words import MAX_NAME, name_key, quoted, to_id

MAX_WEEKS = 1000
_MAX_LIST = 10_000
_MAX_TOTAL = 1000
_MAX_WEEKS_BYTES = 8 * 1024 * 1024  # as names and dice, they take up to 15 times that
_KEYS = ("about", "expect", "preset", "options", "sheet", "weeks")
_ORDER_KEYS = ("action", "team", "strategist", "note", "allowed")


class Script(NamedTuple):
    """One week of a file. Teams and officers are still names, since they may not exist yet."""

    orders: tuple[dict[str, Any], ...]
    transfers: tuple[tuple[str, int], ...]
    restore: tuple[str, ...]
    moves: dict[str, str]
    choices: dict[str, str]
    totals: dict[tuple[str, str, str], int]  # by phase, topic and event
    dice: dict[int, tuple[int, ...]]
    picks: tuple[str, ...]
    rerolls: bool | tuple[bool, ...] = False  # for every offer of one, or for each in turn
    story: tuple[PlayedBeat, ...] = ()


class GameFile(NamedTuple):
    preset: str
    sheet: Sheet
    weeks: tuple[Script, ...]
    breaches: list[limits.Breach]  # those that the file does not waive


def read_game(data: bytes) -> GameFile:
    return game_in(read_json(data))


def game_in(root: Node) -> GameFile:
    _refuse_foreign(root)
    if root["format"].value == "rookery_export":
        root.fail("This is a campaign’s export, not a game file. The chronicle offers any week as a game file.")
    root.only(*_KEYS)
    if root and isinstance(unread := root.value.get("weeks"), Raw) and len(unread) > _MAX_WEEKS_BYTES:
        root.fail(f"weeks: This list is limited to {_MAX_WEEKS_BYTES // 1024**2} MB.")
    preset = root["preset"].id(PRESETS, "quick")
    options = read_custom_actions(root["options"]["custom_actions"], read_options(root["options"], PRESETS[preset]))
    sheet = read_sheet(root["sheet"], options)
    waived = root["sheet"]["waived"].each(lambda limit: limit.id(limits.WAIVABLE), len(limits.WAIVABLE))
    breaches = [breach for breach in limits.breaches(sheet) if breach.limit not in waived]
    numbered = enumerate(root["weeks"].items(MAX_WEEKS), sheet.week)
    weeks = tuple(
        _week(node, sheet)._replace(story=read_beats(node["story"], sheet, number)) for number, node in numbered
    )
    if sheet.week + len(weeks) > limits.MAX_WEEK:
        root["weeks"].fail(f"These would lead past week {limits.MAX_WEEK:,}, which is the last.")
    return GameFile(preset, sheet, weeks, breaches)


def _refuse_foreign(root: Node) -> None:
    """Another program's JSON is told so, and not that its first key is unknown."""
    keys = list(root.value) if root.is_object else []
    known = (*_KEYS, "focus")
    if keys and not any(get_close_matches(to_id(key[:MAX_NAME]), known, cutoff=0.8) for key in keys[:100]):
        root.fail(f"This JSON file is {NOT_OURS}. It has no “sheet”, and begins with {quoted(keys[0])}.")


def require_sound(file: GameFile) -> None:
    if file.breaches:
        raise MalformedError(f"The sheet breaks the rules. {file.breaches[0].message}")


def _week(node: Node, sheet: Sheet) -> Script:
    node.only("story", "upkeep", "orders", "event", "dice", "picks", "reroll")
    upkeep = node["upkeep"].only("move", "end", "mitigate", "restore", "prisoners", "transfers")
    event = node["event"].only("mitigate", "choose", "protest", "pay", "invasion", "traitor")
    totals = {
        (phase, "mitigate", name.id(EVENTS)): total.whole(-_MAX_TOTAL, _MAX_TOTAL)
        for phase, part in (("upkeep", upkeep), ("event", event))
        for name, total in part["mitigate"].pairs()
    }
    for name, total in upkeep["end"].pairs():
        if name.id(EVENTS) != "inquisition":
            totals["upkeep", "end", name.id(EVENTS)] = total.whole(-_MAX_TOTAL, _MAX_TOTAL)
        elif total.flag():
            totals["upkeep", "end", "inquisition"] = 0
    return Script(
        orders=node["orders"].each(lambda order: _order(order, sheet), limits.MAX_MEMBERS),
        transfers=upkeep["transfers"].each(_transfer, limits.MAX_MEMBERS),
        restore=upkeep["restore"].each(Node.name, limits.MAX_MEMBERS),
        moves={name.name(): check.id(CHECKS) for name, check in upkeep["move"].pairs()},
        choices={
            "prisoners": upkeep["prisoners"].id(("keep", "execute", "exile"), "keep"),
            "choose": str(event["choose"].whole(1, 2, 1)),
            "protest": event["protest"].id(SETTLEMENT, "society"),
            "pay": "yes" if event["pay"].flag() else "no",
            "invasion": event["invasion"].id(("fight", "ignore"), "fight"),
            "traitor": event["traitor"].id(("imprison", "execute", "exile", "release"), "imprison"),
        },
        totals=totals,
        dice={_sides(die): faces.each(Node.whole, _MAX_LIST) for die, faces in node["dice"].pairs()},
        picks=node["picks"].each(Node.name, _MAX_LIST),
        rerolls=_rerolls(node["reroll"]),
    )


def _rerolls(node: Node) -> bool | tuple[bool, ...]:
    return node.each(Node.flag, _MAX_LIST) if isinstance(node.value, list) else node.flag()


def _sides(node: Node) -> int:
    found = re.fullmatch(r"d([1-9][0-9]{0,3})", to_id(node.name()))
    return int(found[1]) if found else node.fail(f"{quoted(node.name())} is an unknown key. Dice are named like d20.")


def _transfer(node: Node) -> tuple[str, int]:
    node.only("officer", "gp")
    return node["officer"].name(), node["gp"].gold()


def _action(node: Node, options: Options) -> Action:
    """The GM's own go by name, since their ids are only their places in a list."""
    own = {to_id(name_key(action.name)): id for id, action in options.custom().items()}
    return action_of(options, own.get(to_id(name_key(node.name()))) or node.id([*ACTIONS, *own]))


def _order(node: Node, sheet: Sheet) -> dict[str, Any]:
    if not node["action"]:  # it may be misspelt
        node.only(*_ORDER_KEYS, *(param.name for action in ACTIONS.values() for param in action.params))
    action = _action(node["action"], sheet.options)
    node.only(*_ORDER_KEYS, *(param.name for param in action.params))
    return {
        "action": action.id,
        "strategist": node["strategist"].flag(),
        "note": node["note"].text(),
        "allowed": node["allowed"].text(),
        **({"team": node["team"].name()} if node["team"] else {}),
        **{param.name: _value(node[param.name], param, sheet) for param in action.params if node[param.name]},
    }


def _value(node: Node, param: Param, sheet: Sheet) -> Any:
    """Only its type is checked here. Whether the rules allow it is judged at the order's turn."""
    if param.kind == "number" or param.name == "change":
        return node.whole()
    if param.name == "district":
        return read_district(node, sheet.city)
    match param.kind:
        case "choice":
            return to_id(node.name())
        case "gold":
            return node.gold()
        case "weight":
            return float(node.number())
        case "flag":
            return node.flag()
        case "text":
            return node.text()
        case _:
            return node.name()
