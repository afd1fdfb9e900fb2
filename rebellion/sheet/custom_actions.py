"""The actions that a GM makes. `rebellion.actions.custom` plays them."""

from typing import Annotated

from msgspec import Struct

from rebellion.fields import PUBLIC, Length, OneOf, Text
from rebellion.sheet.bounds import COPPER, DC, NAME, USES
from rebellion.sheet.roster import CHECKS
from rebellion.sheet.story import CHANGE_ID, Change
from rebellion.sheet.team_kinds import KINDS, UNIQUE
from rebellion.words import MAX_TEXT

MAX_CUSTOM_ACTIONS = 20
MAX_OUTCOME_CHANGES = 10
# An action's id is its place in the campaign's list. A deleted action keeps its place, so that no id changes.
CUSTOM_IDS = tuple(f"custom_{number}" for number in range(1, 201))
OUTCOMES = {"success": "On a success", "failure": "On a failure", "natural_one": "On a natural 1"}
TEAM_KINDS = (*KINDS, UNIQUE)
DC_GROWTH = {"half_rank": "half the rank", "rank": "rank", "twice_rank": "twice the rank"}
_CHANGES = Length(0, MAX_OUTCOME_CHANGES)


def dc_added(growth: str, rank: int) -> int:
    return {"half_rank": rank // 2, "rank": rank, "twice_rank": rank * 2}[growth] if growth else 0


class CustomAction(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, PUBLIC, NAME]
    text: Annotated[str, PUBLIC, Text(MAX_TEXT)] = ""
    needs_team: Annotated[bool, PUBLIC] = False
    kinds: Annotated[tuple[str, ...], PUBLIC, OneOf(TEAM_KINDS), Length(0, len(TEAM_KINDS))] = ()  # none is any
    cost: Annotated[int, PUBLIC, COPPER] = 0
    check: Annotated[str, PUBLIC, OneOf(CHECKS, optional=True)] = ""
    dc: Annotated[int | None, PUBLIC, DC] = None
    dc_growth: Annotated[str, PUBLIC, OneOf(DC_GROWTH, optional=True)] = ""
    uses: Annotated[int | None, PUBLIC, USES] = None
    success: Annotated[tuple[Change, ...], PUBLIC, _CHANGES] = ()  # with no check, it always succeeds
    failure: Annotated[tuple[Change, ...], PUBLIC, _CHANGES] = ()
    natural_one: Annotated[tuple[Change, ...], PUBLIC, _CHANGES] = ()  # after those of the success or failure
    deleted: Annotated[bool, PUBLIC] = False
    next_change_id: Annotated[int, PUBLIC, CHANGE_ID] = 0

    @property
    def all_changes(self) -> tuple[Change, ...]:
        return self.success + self.failure + self.natural_one

    def changes(self, outcome: str) -> tuple[Change, ...]:
        found: tuple[Change, ...] = getattr(self, outcome)
        return found

    def is_for(self, kind: str) -> bool:
        """Whether a team of that kind can take it. An upgraded team keeps the actions of what it was."""
        if not (self.needs_team and self.kinds):
            return self.needs_team
        return kind in self.kinds or (kind in KINDS and self.is_for(KINDS[kind].parent))
