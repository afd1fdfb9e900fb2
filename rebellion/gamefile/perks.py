"""Perks in a game file."""

from typing import Any

import msgspec

from rebellion.actions import ACTIONS
from rebellion.dice import Dice
from rebellion.events import EVENTS
from rebellion.gamefile.nodes import Node
from rebellion.limits import MAX_MODIFIER, MAX_PEOPLE
from rebellion.perks import UPKEEP_FIGURES, Bonus, Grants, Immunity, Perk, UpkeepChange
from rebellion.roster import CHECKS
from rebellion.words import plain

_KEYS = {
    "bonus": ("to", "value", "movable"),
    "upkeep": ("figure", "change", "floor"),
    "immunity": ("event", "supporters"),
    "grants": ("action",),
}


def read_perk(node: Node) -> Perk:
    if not node["perk"]:  # it may be misspelt
        node.only("perk", "on", *(key for keys in _KEYS.values() for key in keys))
    kind = node["perk"].id(_KEYS)
    node.only("perk", "on", *_KEYS[kind])
    on = node["on"].flag(default=True)
    match kind:
        case "bonus":
            movable = node["movable"].flag()
            to = node["to"].id(CHECKS if movable else (*CHECKS, "all", *ACTIONS))
            return Bonus(to, node["value"].whole(-MAX_MODIFIER, MAX_MODIFIER), movable, on=on)
        case "upkeep":
            floor = node["floor"].whole(0, MAX_PEOPLE, 0)
            return UpkeepChange(node["figure"].id(UPKEEP_FIGURES), node["change"].dice(), floor, on=on)
        case "immunity":
            supporters = node["supporters"].dice() if node["supporters"] else None
            return Immunity(node["event"].id(EVENTS), supporters, on=on)
        case _:
            return Grants(node["action"].id(ACTIONS), on=on)


def write_perk(perk: Perk) -> dict[str, Any]:
    written: dict[str, Any] = msgspec.to_builtins(perk)
    for key in written:
        if isinstance(value := getattr(perk, key, None), Dice):
            written[key] = plain(str(value))
    return written
