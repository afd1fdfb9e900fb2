"""What peddlers and their upgrades do."""

from collections.abc import Iterator
from typing import Any

from rebellion.actions.base import Action, add_notoriety_on_natural_one, tier
from rebellion.actions.params import PAID_BY, Param
from rebellion.dice import D6, TWO_D6
from rebellion.engine.facts import Facts, typed_name
from rebellion.engine.game import Game
from rebellion.engine.rule_text import ByOption
from rebellion.errors import IllegalError
from rebellion.gold import GP, Gold
from rebellion.sheet import derived
from rebellion.sheet.orders import Order
from rebellion.sheet.roster import Delivery
from rebellion.sheet.state import Sheet
from rebellion.words import counted


def _earning_text(rate: int) -> str:
    return "Gain the total × the team’s tier " + ("in gp" if rate == GP else f"× {Gold(rate)}")


class EarnGold(Action):
    id = "earn_gold"
    text = "Roll Security: the treasury gains gold for each point of the total, times the team’s tier."
    notes = ("A total below 0 earns nothing.",)
    check = "security"
    natural_one_adds_notoriety = True

    def earnings(self, sheet: Sheet, order: Order, total: int) -> int:
        return max(total, 0) * tier(sheet, order) * sheet.options.prices.earn_gold

    def price_note(self, sheet: Sheet) -> str:
        return f"Each point brings {Gold(sheet.options.prices.earn_gold)}."

    def stakes(self, sheet: Sheet, order: Order) -> tuple[str, str]:
        return _earning_text(sheet.options.prices.earn_gold), self.failure

    def resolve(self, game: Game, order: Order) -> None:
        result = self.roll(game, order)
        game.change("treasury", self.earnings(game.sheet, order, result.total))
        add_notoriety_on_natural_one(game, result)


class RefreshMarketplace(Action):
    id = "refresh_marketplace"
    text = "The GM replaces the magic items on sale by the end of next week."
    notes = ("With a tier 3 team, the group may have one minor, one medium and one major item rolled again.",)
    price = 100 * GP

    def resolve(self, game: Game, order: Order) -> None:
        reroll = " The group may have one minor, one medium and one major item rerolled."
        game.add_gm_task(
            "market",
            "Replace the magic items on sale by the end of week {}.{}",
            game.sheet.week + 1,
            reroll if tier(game.sheet, order) >= 3 else "",
            terms=(game.sheet.week + 1,),
        )


class ActivateBlackMarket(Action):
    id = "activate_black_market"
    text = "For a week the base value is doubled, availability is 90%, and magic items sell at 55%."
    notes = (ByOption("black_market_backfires", "A failure adds no notoriety."),)
    price = 50 * GP
    check = "secrecy"
    dc = 20
    success = "The black market opens for a week"
    leaves_effect = True

    def stakes(self, sheet: Sheet, order: Order) -> tuple[str, str]:
        if sheet.options.black_market_backfires:
            return self.success, "Notoriety rises by 1d6"
        return self.success, "The bribe is lost" if self.cost(sheet, order) else self.failure

    def resolve(self, game: Game, order: Order) -> None:
        if self.roll(game, order).success:
            self.add_effect(game)
            game.say("The black market is open for a week.")
        elif game.sheet.options.black_market_backfires:
            game.gain_notoriety(D6)


def add_delivery_task(game: Game, delivery: Delivery) -> None:
    game.add_gm_task(
        "delivery",
        "Deliver {}: it arrives {} after it was ordered in week {}.",
        delivery.item,
        counted(delivery.days, "day"),
        delivery.week,
        terms=(delivery.item, delivery.days, delivery.week),
    )


class SpecialOrder(Action):
    id = "special_order"
    text = "Order an item above the city’s base value, for 95% of its price. It arrives in 2d6 days."
    notes = (
        "The item must not be on sale in town, and the GM may refuse it. The treasury or the party’s own "
        "purse pays at once, rounded down to the copper.",
    )
    params = (
        Param("item", "name", "Item"),
        Param("price", "gold", "Price"),
        Param("rush", "flag", "Rush it: it arrives in one day, for a fee"),
        PAID_BY,
    )

    def price_note(self, sheet: Sheet) -> str:
        return f"For a full {Gold(sheet.options.prices.rush)} more it arrives in one day."

    def sample_params(self, sheet: Sheet) -> Iterator[dict[str, Any]]:
        yield {"item": " ", "price": derived.city(sheet).base_value + GP, "paid_by": "party"}

    def purchase_cost(self, sheet: Sheet, order: Order) -> int:
        return 0 if order.paid_by == "party" else self._full_price(sheet, order)

    def summary(self, sheet: Sheet, order: Order) -> str:
        return f"{order.item}, rushed" if order.rush else order.item

    def facts(self, sheet: Sheet, order: Order) -> Facts:
        return Facts(subject=typed_name(order.item), variant="rush" if order.rush else "")

    def validate(self, sheet: Sheet, order: Order) -> None:
        base_value = derived.city(sheet).base_value
        if (order.price or 0) <= base_value:
            raise IllegalError(f"The price must be above the city’s base value of {Gold(base_value)}.", "price")

    def resolve(self, game: Game, order: Order) -> None:
        if order.paid_by == "party":
            price = self._full_price(game.sheet, order)
            game.tell("party_paid", "The party pays {}.", Gold(price), amount=price)
        days = 1 if order.rush else game.roll(TWO_D6, "Days until it arrives", good=False)
        delivery = Delivery(order.item, game.sheet.week, days)
        game.sheet.deliveries += (delivery,)
        add_delivery_task(game, delivery)

    def _full_price(self, sheet: Sheet, order: Order) -> int:
        return (order.price or 0) * 95 // 100 + (sheet.options.prices.rush if order.rush else 0)
