"""What street performers and their upgrades do."""

from collections.abc import Iterator
from typing import Any

from rebellion.actions.base import Action, add_notoriety_on_natural_one, tier
from rebellion.actions.params import Choices, Param, one_of, titled
from rebellion.dice import D6, Dice
from rebellion.engine.facts import Facts
from rebellion.engine.game import Game
from rebellion.engine.rule_text import ByOption
from rebellion.gold import GP
from rebellion.sheet import derived
from rebellion.sheet.checks import Modifier, total
from rebellion.sheet.city import SETTLEMENT
from rebellion.sheet.effects import stacked
from rebellion.sheet.limits import MAX_DC
from rebellion.sheet.orders import Order
from rebellion.sheet.state import Sheet
from rebellion.words import signed, title

_GRACE_TOTAL = 15


class GatherInformation(Action):
    id = "gather_information"
    text = "Listen in the streets: the GM gives a rumor, or an answer to the question in the note."
    notes = ("The check adds twice the team’s tier. The GM may raise the DC for a hard question.",)
    params = (Param("dc", "number", "Raised DC", required=False, least=15, most=MAX_DC, gm_only=True),)
    check = "secrecy"
    dc = 15
    success = "The GM gives a rumor or an answer"
    failure = "Nothing is learned"
    natural_one_adds_notoriety = True

    def dc_set_by_gm(self, order: Order, dc: int) -> int:
        return order.dc or dc

    def extra_modifiers(self, sheet: Sheet, order: Order) -> list[Modifier]:
        return [Modifier("Twice the team’s tier", 2 * tier(sheet, order), tier(sheet, order))]

    def resolve(self, game: Game, order: Order) -> None:
        result = self.roll(game, order)
        if result.success:
            game.add_gm_task("rumor", "Answer: {}" if order.note else "Give a rumor.", order.note, terms=(order.note,))
        add_notoriety_on_natural_one(game, result)


class SpreadDisinformation(Action):
    id = "spread_disinformation"
    text = "Put the authorities off the scent: notoriety falls by 1d6, or more on a high total."
    notes = (ByOption("disinformation_grace", "Every failure backfires, however near it came."),)
    check = "secrecy"
    dc = 20
    success = "Notoriety falls by 1d6, and 1d6 more for each 10 over"
    graded = True

    def stakes(self, sheet: Sheet, order: Order) -> tuple[str, str]:
        # With a low enough DC, every failure backfires, so the threshold is not mentioned.
        if sheet.options.disinformation_grace and (self.difficulty(sheet, order)[1] or 0) > _GRACE_TOTAL + 1:
            return self.success, f"On a total of {_GRACE_TOTAL} or less, notoriety rises by 1d6"
        return self.success, "Notoriety rises by 1d6"

    def resolve(self, game: Game, order: Order) -> None:
        result = self.roll(game, order)
        if result.success:
            game.lose_notoriety(Dice(1 + result.full_tens, 6))
        elif result.total <= _GRACE_TOTAL or not game.sheet.options.disinformation_grace:
            game.gain_notoriety(D6)


def _influenceable_modifiers(sheet: Sheet) -> Choices:
    return titled(name for name in SETTLEMENT if name != "law" or sheet.options.influence_law)


class UrbanInfluence(Action):
    id = "urban_influence"
    text = "Move one of the city’s settlement modifiers by 2, up or down, for a week."
    notes = (ByOption("influence_law", "Law cannot be moved."),)
    params = (
        Param("modifier", "choice", "Settlement modifier", choices=_influenceable_modifiers),
        Param("change", "choice", "Change", choices=one_of({2: signed(2), -2: signed(-2)})),
    )
    price = 100 * GP
    leaves_effect = True

    def sample_params(self, sheet: Sheet) -> Iterator[dict[str, Any]]:
        yield {"modifier": "society", "change": 2}

    def summary(self, sheet: Sheet, order: Order) -> str:
        return f"{title(order.modifier)} {signed(order.change or 0)}"

    def facts(self, sheet: Sheet, order: Order) -> Facts:
        return Facts(variant=order.modifier, amount=order.change or 0)

    def resolve(self, game: Game, order: Order) -> None:
        self.add_effect(game, to=order.modifier, value=order.change or 0)
        game.say("It lasts for a week.")


class KnowledgeCheck(Action):
    id = "knowledge_check"
    text = "Ask the learned: the total counts as a Knowledge check, and the GM answers."
    notes = ("The check adds the city’s current Lore, and half of the rebellion’s rank.",)
    check = "secrecy"
    success = "The total counts as a Knowledge check"

    def extra_modifiers(self, sheet: Sheet, order: Order) -> list[Modifier]:
        lore_effects = [Modifier("Lore:", e.amount, e.name, e.id) for e in stacked(sheet.in_force()) if e.to == "lore"]
        lore = derived.city(sheet).modifier("lore") - total(lore_effects)
        return [Modifier("The city’s Lore", lore), *lore_effects, Modifier("Half of rank", sheet.rank // 2, sheet.rank)]

    def resolve(self, game: Game, order: Order) -> None:
        rolled, asked = self.roll(game, order).total, order.note or "ask the group"
        game.add_gm_task("knowledge", "Answer a Knowledge check of {}: {}", rolled, asked, terms=(rolled, order.note))
