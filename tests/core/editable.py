"""All that has a form in which it can be renamed or changed, for the state machine."""

from collections import Counter
from typing import NamedTuple

from campaigns.story import rumors


class Editable(NamedTuple):
    path: str
    field: str
    value: str
    is_removable: bool = False


def editables(table):
    """By their kind. Each is told from the others by its value, and not by the id or place in its path."""
    state = table.state()
    sheet, beats, actions = state.full_sheet, list(table.campaign.beats.all()), state.full_sheet.options.custom()
    holders = [(f"roster/{kind}/", each) for kind in ("officers", "teams", "allies") for each in getattr(sheet, kind)]
    changes = [(f"story/beats/{row.pk}/changes/", each) for row in beats for each in row.beat.changes]
    changes += [(f"settings/rules/own/{id}/success/", each) for id, own in actions.items() for each in own.success]
    found = {
        "roster": [
            Editable(f"{path}{each.id}/", "name", each.name)
            for path, each in holders
            if each.name != "Isolde" and not getattr(each, "ally", None) and each.id not in serving_allies(sheet)
        ],
        "effects": [Editable(f"roster/effects/{e.id}/", "name", e.name) for e in sheet.effects if e.is_custom],
        "perks": [
            Editable(f"roster/perks/{holder.id}/{perk.id}/", "label", perk.label, True)
            for holder in sheet.holders
            for perk in holder.perks
            if perk.label
        ],
        "trackers": [Editable(f"story/trackers/{each.id}/", "name", each.name) for each in sheet.trackers],
        "districts": [Editable("roster/city/", f"district-{id}", n) for id, n in sheet.city.district_names().items()],
        "beats": [Editable(f"story/beats/{row.pk}/edit/", "title", row.beat.title) for row in beats],
        "actions": [Editable(f"settings/rules/own/{id}/terms/", "name", own.name) for id, own in actions.items()],
        "changes": [
            Editable(f"{path}{each.id}/", "by", str(each.by), True)
            for path, each in changes
            if each.figure == "population"
        ],
        "rumors": [Editable(f"story/rumors/{row.pk}/", "text", row.text) for row in table.campaign.rumors.all()],
    }
    return {kind: things for kind, things in found.items() if things}


def serving_allies(sheet):
    """One name is both theirs and their officer's."""
    return {officer.ally for officer in sheet.officers}


def values(table):
    return Counter(thing.value for things in editables(table).values() for thing in things)


def links(table):
    """What refers to what, which no renaming may change."""
    state = table.state()
    sheet = state.full_sheet
    changes = [change for row in table.campaign.beats.all() for change in row.beat.changes]
    changes += [change for own in sheet.options.custom().values() for change in own.success]
    return {
        "changes": {each.key: [named.id for named in sheet.named_by(each)] for each in changes if each.target_name},
        "places": {each.id: each.district in sheet.city.districts for each in sheet.caches + sheet.effects},
        "won": sheet.city.won,
        "managers": {team.id: team.manager for team in sheet.teams},
        "told": {each.rumor.pk: each.week for each in rumors.stock(state)},
        "queue": [(row.pk, row.data["data"].get("team")) for row in state.queue],
        "figures": (sheet.supporters, sheet.treasury, sheet.notoriety, sheet.population),
    }
