"""The sheet, as pages show it."""

from typing import NamedTuple

from rebellion import checks, describe, standing
from rebellion.checks import Modifier
from rebellion.city import SETTLEMENT
from rebellion.effects import Effect
from rebellion.ranks import RANKS
from rebellion.roster import ABILITIES, CHECKS, Holder, Team
from rebellion.sheet import MAX_NOTORIETY, Sheet


class Term(NamedTuple):
    label: str
    value: int
    span: str


class Working(NamedTuple):
    name: str
    is_focus: bool
    terms: list[Term]
    total: int


class EffectRow(NamedTuple):
    effect: Effect
    amount: str
    helps: bool
    text: str
    span: str


class Vitals(NamedTuple):
    next_rank: int | None
    next_at: int
    progress: int
    stretch: int
    max_notoriety: int
    headroom: int
    event_chance: int
    event_chance_text: str


def terms(sheet: Sheet, modifiers: list[Modifier]) -> list[Term]:
    spans: dict[int | None, str] = {effect.id: describe.effect_span(sheet, effect) for effect in sheet.effects}
    return [Term(str(modifier), modifier.value, spans.get(modifier.source, "")) for modifier in modifiers]


def workings(sheet: Sheet) -> list[Working]:
    found = {check: checks.modifiers(sheet, check) for check in CHECKS}
    return [Working(c.capitalize(), c == sheet.focus, terms(sheet, m), checks.total(m)) for c, m in found.items()]


def effects(sheet: Sheet) -> list[EffectRow]:
    return [
        EffectRow(
            effect,
            describe.effect_amount(sheet, effect),
            describe.effect_helps(effect),
            describe.effect_text(sheet, effect),
            describe.effect_span(sheet, effect),
        )
        for effect in sheet.effects
    ]


def vitals(sheet: Sheet) -> Vitals:
    next_rank = sheet.rank + 1 if sheet.rank < sheet.max_rank else None
    start, goal = (RANKS[rank].supporters for rank in (sheet.rank, next_rank or sheet.rank))
    return Vitals(
        next_rank,
        goal,
        max(sheet.supporters - start, 0),
        goal - start,
        MAX_NOTORIETY,
        MAX_NOTORIETY - sheet.notoriety,
        standing.event_chance(sheet),
        describe.event_chance_text(sheet),
    )


def manager_of(sheet: Sheet, team: Team) -> Term | None:
    manager = sheet.holder(team.manager)
    return Term(manager.name, checks.total(checks.managing(sheet, team)), "") if manager else None


def whole(sheet: Sheet) -> dict[str, object]:
    def perks(holder: Holder) -> list[str]:
        return [describe.perk_text(sheet, perk) for perk in holder.perks if perk.on]

    return overview(sheet) | {
        "officers": [
            (o, sheet.status_of(o), zip(ABILITIES, o.modifiers, strict=True), perks(o)) for o in sheet.officers
        ],
        "teams": [(team, manager_of(sheet, team), perks(team)) for team in sheet.teams],
        "allies": [(ally, perks(ally)) for ally in sheet.allies],
        "prisoners": [sheet.holder(prisoner.team) for prisoner in sheet.prisoners],
        "actions": standing.slots(sheet).total,
        "membership": standing.membership(sheet),
        **city_of(sheet),
    }


def city_of(sheet: Sheet) -> dict[str, object]:
    city = standing.city(sheet)
    settlement = list(zip(SETTLEMENT, city.modifiers, sheet.city.modifiers, strict=True))
    return {"city": city, "settlement": settlement, "danger": standing.danger(sheet)}


def overview(sheet: Sheet) -> dict[str, object]:
    return {"sheet": sheet, "vitals": vitals(sheet), "workings": workings(sheet), "effects": effects(sheet)}
