"""The option `custom_actions` of a game file."""

from msgspec.structs import replace

from rebellion.actions.custom import with_custom
from rebellion.edits.custom_actions import free_id, require_free_name, require_public, validate_action
from rebellion.errors import IllegalError
from rebellion.gamefile.beats import read_change
from rebellion.gamefile.nodes import Node
from rebellion.sheet.bounds import DC, USES
from rebellion.sheet.custom_actions import (
    CUSTOM_IDS,
    DC_GROWTH,
    MAX_OUTCOME_CHANGES,
    OUTCOMES,
    TEAM_KINDS,
    CustomAction,
)
from rebellion.sheet.options import Options
from rebellion.sheet.roster import CHECKS
from rebellion.sheet.state import Sheet
from rebellion.sheet.story import Change
from rebellion.story.change_ids import numbered_action


def read_custom_actions(node: Node, options: Options) -> Options:
    """`options` with these actions."""
    for item in node.items(len(CUSTOM_IDS)):
        own = _action(item)
        try:
            id = free_id(options)
            require_free_name(options, id, own.name)
            validate_action(own)
        except IllegalError as error:
            (item[error.field] if item[error.field] else item).fail(str(error))
        options = with_custom(options, id, numbered_action(id, own))
    return options


def _action(node: Node) -> CustomAction:
    node.only(*(key for key in CustomAction.__struct_fields__ if key not in ("deleted", "next_change_id")))
    kinds = node["kinds"].each(lambda kind: kind.id(TEAM_KINDS), len(TEAM_KINDS))
    own = CustomAction(
        node["name"].name(),
        node["text"].text(),
        node["needs_team"].flag(default=bool(kinds)),
        tuple(dict.fromkeys(kinds)),
        node["cost"].holding(),
        node["check"].id(CHECKS, ""),
        node["dc"].whole(*DC) if node["dc"] else None,
        node["dc_growth"].id(DC_GROWTH, ""),
        node["uses"].whole(*USES) if node["uses"] else None,
    )
    return replace(own, **{outcome: node[outcome].each(_change, MAX_OUTCOME_CHANGES) for outcome in OUTCOMES})


def _change(node: Node) -> Change:
    """An action outlasts any roster, so it is read against an empty sheet in week 1."""
    change = read_change(node, Sheet(""))
    with node.blamed():
        require_public(Sheet(""), change)
    return change
