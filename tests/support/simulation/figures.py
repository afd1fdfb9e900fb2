"""The long run. It ends with an error at the first stall, or week that resolves twice."""

from collections import Counter, defaultdict

from tests.support.simulation.gm import INTERFERENCES
from tests.support.simulation.run import STYLES, play

WEEKS, _GROUPS = 1000, 2 * len(STYLES)


def print_figures():
    by_pace = defaultdict(Counter)
    for seed in range(_GROUPS):
        style = STYLES[seed % len(STYLES)]
        by_pace[style.when_ready] += play(style, seed, -(-WEEKS // _GROUPS))
    total = by_pace["all"] = sum(by_pace.values(), Counter())
    print(f"{total['weeks']:,} weeks in {_GROUPS} groups: none stalled, and none resolved twice.")
    print("The GM interfered:", ", ".join(f"{name.replace('_', ' ')} {total[name]}" for name in INTERFERENCES))
    for name, counts in by_pace.items():
        player = _rates(counts, "players'", counts["players' weeks"], "visits", "messages")
        gm = _rates(counts, "GM's", counts["weeks"], "visits", "messages", "unasked visits")
        print(f"{name}, {counts['weeks']:,} weeks. Each player, a week: {player}. The GM: {gm}.")


def _rates(counts, whose, weeks, *names):
    return ", ".join(f"{counts[f'{whose} {name}'] / weeks:.2f} {name}" for name in names)
