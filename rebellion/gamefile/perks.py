"""Perks in a game file."""

from typing import Any

import msgspec

from rebellion.actions import ACTIONS
from rebellion.dice import Dice
from rebellion.events import EVENTS
from rebellion.fields import bounds_of
from rebellion.gamefile.nodes import Node
from rebellion.sheet import perks
from rebellion.sheet.limits import MAX_MODIFIER, MAX_PEOPLE, MAX_PERKS, MAX_WEEK
from rebellion.sheet.perks import COVERED_ORDER, EVENT_ROLL, UPKEEP_FIGURES, Perk
from rebellion.sheet.roster import CHECKS, Holder, Officer
from rebellion.sheet.state import Sheet
from rebellion.words import plain

_COMMON = ("perk", "on", "label")
_KEYS = {
    "bonus": ("to", "value", "movable", "with_team"),
    "upkeep": ("figure", "change", "floor"),
    "immunity": ("event", "supporters"),
    "grants": ("action",),
    "reroll": ("check",),
    "no_shortage": (),
    "extra_action": ("action", "manager"),
    "manager_grants": ("actions",),
    "quiet_rescue": (),
    "reminder": ("text", "every"),
    "uses": ("action", "value"),
}


def read_perks(node: Node, sheet: Sheet) -> tuple[Perk, ...]:
    """The perks of one holder. A perk may name an officer, so the sheet must have them all."""
    return node["perks"].each(lambda item: _perk(item, sheet), MAX_PERKS)


def _perk(node: Node, sheet: Sheet) -> Perk:
    if not node["perk"]:  # it may be misspelt
        node.only(*_COMMON, *(key for keys in _KEYS.values() for key in keys))
    kind = node["perk"].id(_KEYS)
    node.only(*_COMMON, *_KEYS[kind])
    return msgspec.structs.replace(
        _working(kind, node, sheet), on=node["on"].flag(default=True), label=node["label"].text()
    )


def _working(kind: str, node: Node, sheet: Sheet) -> Perk:
    match kind:
        case "bonus":
            movable = node["movable"].flag()
            to = node["to"].id(CHECKS if movable else (*CHECKS, "all", COVERED_ORDER, EVENT_ROLL, *ACTIONS))
            return perks.Bonus(to, node["value"].whole(-MAX_MODIFIER, MAX_MODIFIER), movable, node["with_team"].flag())
        case "upkeep":
            floor = node["floor"].whole(0, MAX_PEOPLE, 0)
            return perks.UpkeepChange(node["figure"].id(UPKEEP_FIGURES), node["change"].dice(), floor)
        case "immunity":
            return perks.Immunity(node["event"].id(EVENTS), node["supporters"].dice() if node["supporters"] else None)
        case "grants":
            return perks.Grants(node["action"].id(ACTIONS))
        case "reroll":
            return perks.Reroll(node["check"].id(CHECKS))
        case "no_shortage":
            return perks.NoShortage()
        case "extra_action":
            manager = node["manager"].manager(sheet).id if node["manager"] else None
            return perks.ExtraAction(node["action"].id(ACTIONS, ""), manager)
        case "manager_grants":
            actions = node["actions"].each(lambda action: action.id(ACTIONS), len(ACTIONS))
            return perks.ManagerGrants(actions or node["actions"].fail("This needs at least one action."))
        case "quiet_rescue":
            return perks.QuietRescue()
        case "uses":
            return perks.Uses(node["action"].id(ACTIONS), node["value"].whole(*bounds_of(perks.Uses, "value"), 1))
        case _:
            text = node["text"].text() or node["text"].fail("This is required.")
            return perks.Reminder(text, node["every"].whole(1, MAX_WEEK, 1))


def write_perks(holder: Holder, sheet: Sheet) -> list[dict[str, Any]]:
    return [_written(perk, sheet) for perk in holder.perks]


def _written(perk: Perk, sheet: Sheet) -> dict[str, Any]:
    written: dict[str, Any] = msgspec.to_builtins(msgspec.structs.replace(perk, id=0))
    for key in written:
        if isinstance(value := getattr(perk, key, None), Dice):
            written[key] = plain(str(value))
    if manager := sheet.find(Officer, written.get("manager")):
        written["manager"] = manager.name
    elif written.pop("manager", None):
        written["on"] = False  # its officer is gone, and it must not pass to every team
    return written
