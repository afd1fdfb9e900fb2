"""The beats of a week's `story`."""

from typing import NamedTuple

from msgspec.structs import replace

from rebellion.gamefile.effects import read_effect
from rebellion.gamefile.nodes import Node
from rebellion.gamefile.perks import read_perks
from rebellion.gamefile.sheet_reader import read_ally, read_team
from rebellion.gamefile.story import NUMBER_KEYS, read_number_change, read_tracker, validated, with_district
from rebellion.sheet.state import Sheet
from rebellion.sheet.story import MAX_CHANGES, UNPLACED, Beat, Change
from rebellion.story.changes import effect_in_weeks

MAX_BEATS = 200  # in one week


class PlayedBeat(NamedTuple):
    beat: Beat
    secret: bool


def read_beats(node: Node, sheet: Sheet, week: int) -> tuple[PlayedBeat, ...]:
    """`sheet` is the file's own, whose officers and teams a beat may name."""
    return node.each(lambda item: _beat(item, replace(sheet, week=week, effects=())), MAX_BEATS)


def _beat(node: Node, sheet: Sheet) -> PlayedBeat:
    node.only("title", "text", "changes", "secret")
    changes = node["changes"].each(lambda item: read_change(item, sheet), MAX_CHANGES)
    beat = Beat(node["title"].name(), node["text"].text(), changes)
    return PlayedBeat(beat, node["secret"].flag(default=beat.is_secret_by_default))


def read_change(node: Node, sheet: Sheet) -> Change:
    """Whether a name is free is judged when the beat is played, so the readers get an empty roster."""
    node.only(*NUMBER_KEYS, "ally", "team", "effect", "new_tracker", "end", "district")
    change = read_number_change(node)
    if entry := node["ally"]:
        ally = read_ally(entry, replace(sheet, allies=()))
        change = replace(change, ally=replace(ally, id=UNPLACED, perks=read_perks(entry, sheet)))
    if entry := node["team"]:
        team = read_team(entry, replace(sheet, teams=()))
        change = replace(change, team=replace(team, id=UNPLACED, perks=read_perks(entry, sheet)))
    if entry := node["effect"]:
        effect = effect_in_weeks(read_effect(entry, sheet), -sheet.week)
        change = replace(change, effect=replace(effect, id=UNPLACED))
    if entry := node["new_tracker"]:
        change = replace(change, new_tracker=read_tracker(entry))
    if entry := node["end"]:
        change = replace(change, end=entry.name())
    if entry := node["district"]:
        change = with_district(replace(change, district_name=entry.name()), sheet.city)
    return validated(node, change)
