"""A sheet between two weeks, as a game file."""

from typing import Any

from msgspec.structs import asdict

from rebellion import limits
from rebellion.city import SETTLEMENT, City
from rebellion.effects import Effect
from rebellion.events import EVENTS
from rebellion.gamefile.perks import write_perk
from rebellion.gamefile.sheet_reader import WHOLE_FIGURES
from rebellion.gold import to_gp
from rebellion.kinds import UNIQUE
from rebellion.options import OPTION_TEXT, PRESETS
from rebellion.roster import ABILITIES, Holder, Officer, Team
from rebellion.sheet import Sheet

Json = dict[str, Any]


def write_game(sheet: Sheet, preset: str) -> Json:
    usual = asdict(PRESETS[preset])
    return {
        "preset": preset,
        "options": {key: value for key in OPTION_TEXT if (value := getattr(sheet.options, key)) != usual[key]},
        "sheet": {
            **_pick(sheet, "name", "focus", *WHOLE_FIGURES, "quiet", "redeemed", "recruits_waiting"),
            "treasury": to_gp(sheet.treasury),
            "city": _city(sheet.city),
            "officers": [_officer(officer) for officer in sheet.officers],
            "teams": [_team(sheet, team) for team in sheet.teams],
            "allies": [_holder(ally, "level") for ally in sheet.allies],
            "caches": [_pick(cache, "place", "size", "contents") for cache in sheet.caches],
            "effects": [_effect(sheet, effect) for effect in sheet.effects],
            "prisoners": [{"team": _name(sheet, prisoner.team)} for prisoner in sheet.prisoners],
            "deliveries": [asdict(delivery) for delivery in sheet.deliveries],
            "waived": sorted({breach.limit for breach in limits.breaches(sheet)}),
        },
    }


def _pick(source: object, *keys: str) -> Json:
    return {key: getattr(source, key) for key in keys}


def _name(sheet: Sheet, id: int | None) -> str | None:
    holder = sheet.holder(id)
    return holder.name if holder else None


def _city(city: City) -> Json:
    return {
        **dict(zip(SETTLEMENT, city.modifiers, strict=True)),
        "martial_law": dict(zip(SETTLEMENT, city.martial_law, strict=True)),
        "base_value": to_gp(city.base_value),
        **_pick(city, "availability", "sale_rate", "districts"),
    }


def _holder(holder: Holder, *keys: str) -> Json:
    return {**_pick(holder, "name", *keys, "status"), "perks": [write_perk(perk) for perk in holder.perks]}


def _officer(officer: Officer) -> Json:
    return {
        **_holder(officer, "level", "npc", "leadership", "natural_leader"),
        "role": officer.role or None,
        **dict(zip(ABILITIES, officer.modifiers, strict=True)),
    }


def _team(sheet: Sheet, team: Team) -> Json:
    own = ("tier", "size", "actions") if team.kind == UNIQUE else ()
    return {**_holder(team, "kind", "bonus_team", *own), "manager": _name(sheet, team.manager)}


def _effect(sheet: Sheet, effect: Effect) -> Json:
    written: Json
    if effect.source in EVENTS:
        written = {"event": effect.source, **_pick(effect, "persistent", "mitigated", "tried", "next_try")}
    else:
        written = {"action": effect.source}
        if effect.to == "danger" or effect.to in SETTLEMENT:
            written["value"] = effect.value
    if effect.to in SETTLEMENT:
        written["modifier"] = effect.to
    if effect.teams:
        written["teams"] = [_name(sheet, team) for team in effect.teams]
    if effect.place:
        written["place"] = effect.place
    return written
