"""What each rank needs and gives."""

from typing import NamedTuple


class Rank(NamedTuple):
    supporters: int
    actions: int
    teams: int
    boon: str


_SKILL = "a skill rank"

RANKS = {
    1: Rank(0, 1, 2, ""),
    2: Rank(10, 2, 2, _SKILL),
    3: Rank(15, 2, 3, "a potion of up to 300 gp"),
    4: Rank(20, 2, 3, "the title Guardian, with Alertness, Deceitful, Persuasive or Stealthy"),
    5: Rank(30, 2, 4, "a share of 1,200 XP"),
    6: Rank(40, 2, 4, "750 gp"),
    7: Rank(55, 3, 4, _SKILL),
    8: Rank(75, 3, 5, "armor or a wand of up to 1,200 gp"),
    9: Rank(105, 3, 5, "the title Sentinel, with Great Fortitude, Iron Will or Lightning Reflexes"),
    10: Rank(160, 3, 5, "a share of 3,200 XP"),
    11: Rank(235, 4, 6, "3,000 gp"),
    12: Rank(330, 4, 6, _SKILL),
    13: Rank(475, 4, 6, "a wand or weapon of up to 5,000 gp"),
    14: Rank(665, 4, 6, "the title Warden, with Fleet, Improved Initiative or Toughness"),
    15: Rank(955, 5, 7, "a share of 6,400 XP"),
    16: Rank(1350, 5, 7, "8,000 gp"),
    17: Rank(1900, 5, 7, _SKILL),
    18: Rank(2700, 5, 7, "any magic item of up to 10,000 gp"),
    19: Rank(3850, 6, 7, "the title Savior, with any feat they qualify for"),
    20: Rank(5350, 6, 8, "a share of 25,600 XP"),
}
TOP_RANK = max(RANKS)
