"""Each edition's standard prices. Pathfinder 2e's are one table's conversion, since there is no official one."""

from operator import eq
from typing import NamedTuple

from rebellion.gold import GP
from rebellion.sheet.prices import UPGRADE_KINDS, Prices
from rebellion.sheet.ranks import RANKS
from rebellion.sheet.team_kinds import KINDS

_MINIMUMS = (2, 3, 4, 5, 7, 9, 12, 15, 18, 22, 26, 29, 32, 35, 38, 40, 42, 43, 44, 45)
_UPGRADES = {50: 8, 200: 19, 250: 21, 1000: 67}  # by the standard price
_ACTION_COSTS = {"activate_black_market": 8, "refresh_marketplace": 15, "urban_influence": 15}
_BOONS = {
    3: "a potion of up to 25 gp",
    6: "55 gp",
    8: "armor or a wand of up to 75 gp",
    11: "170 gp",
    13: "a wand or weapon of up to 290 gp",
    16: "460 gp",
    18: "any magic item of up to 570 gp",
}
_PF2E_PRICES = Prices(
    min_treasury=tuple(gp * GP for gp in _MINIMUMS),
    upgrades=tuple(_UPGRADES[KINDS[kind].cost // GP] * GP for kind in UPGRADE_KINDS),
    caches=(62 * GP, 143 * GP),
    earn_gold=GP // 10,
    donation=2 * GP,
    boons=tuple(_BOONS.get(rank, "") for rank in RANKS),
)


class PriceList(NamedTuple):
    prices: Prices
    action_costs: dict[str, int]  # in place of the actions' own

    @property
    def starting_treasury(self) -> int:
        return self.prices.minimum_treasury(1)


PF1E = PriceList(Prices(), {})
PF2E = PriceList(_PF2E_PRICES, {action: gp * GP for action, gp in _ACTION_COSTS.items()})


def standard_for(prices: Prices) -> PriceList:
    """The list that a campaign's prices come from: the one with which they have the most in common.

    The option `pf2e` cannot tell, since a campaign may take the skill names without the prices, or the other way round.
    Each kind of price weighs the same, so that the twenty minimums cannot outweigh all the rest.
    """

    def shared(price_list: PriceList) -> float:
        kinds = zip(_kinds(prices), _kinds(price_list.prices), strict=True)
        return sum(sum(map(eq, ours, theirs)) / len(theirs) for ours, theirs in kinds)

    return max(PF1E, PF2E, key=shared)


def _kinds(prices: Prices) -> tuple[tuple[int, ...], ...]:
    return prices.min_treasury, prices.upgrades, prices.caches, (prices.earn_gold, prices.donation)
