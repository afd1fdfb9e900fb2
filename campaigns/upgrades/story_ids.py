"""Formats 1 and 2 knew a change by its place, and what it moves or ends by name. This gives them ids and links."""

from typing import Any

from msgspec.structs import replace

from campaigns.models.frozen import freeze, thaw
from rebellion.sheet.custom_actions import CUSTOM_IDS
from rebellion.sheet.state import Sheet
from rebellion.sheet.story import Beat
from rebellion.story.change_ids import numbered_action, numbered_beat
from rebellion.story.links import Linker


def sheet_with_ids(sheet: Sheet) -> Sheet:
    """The changes of an action are numbered in order, so they have the same ids on every sheet with the same list."""
    actions = tuple(map(numbered_action, CUSTOM_IDS, sheet.options.custom_actions))
    return Linker(replace(sheet, options=replace(sheet.options, custom_actions=actions))).sheet()


def upgrade_beats(campaign: Any, sheet: Sheet) -> None:
    """`sheet` is the campaign's own, from `sheet_with_ids`. It uses only the models' fields, for a migration."""
    rows, beats = list(campaign.beats.order_by("pk")), []
    for place, row in enumerate(rows, 1):
        beat = thaw(row.data, Beat)
        beats.append(numbered_beat(replace(beat, id=beat.id or row.source or f"beat_{place}")))
    linker = Linker(sheet, beats)
    for row, beat in zip(rows, beats, strict=True):
        row.data = freeze(linker.beat(beat))
    campaign.beats.bulk_update(rows, ["data"])
