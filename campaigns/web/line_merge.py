"""Merges two people's edits of one text, line by line."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

_EFFORT = 50  # comparisons for each item, since difflib alone takes cubic time on a text that repeats itself
_LOOKAHEAD = 8  # how many new lines may come before the edited form of an old one
_SIMILAR = 0.4  # the share of their words that two lines have in common, if one is an edit of the other


class Words(NamedTuple):
    text: str
    differs: bool


class Clash(NamedTuple):
    """Lines that both people changed, in different ways. An empty list is a deletion."""

    theirs: list[str]
    mine: list[str]

    def marked(self) -> tuple[list[Words], list[Words]]:
        """Their version and mine, each in runs of words that the other has or lacks."""
        theirs, mine = (re.findall(r"\w+|\s+|.", "\n".join(lines)) for lines in self)
        pairs = _equal_pairs(theirs, mine)
        return _runs(theirs, {i for i, _ in pairs}), _runs(mine, {j for _, j in pairs})


class Merged(NamedTuple):
    parts: list[str | Clash]

    @property
    def clashes(self) -> list[Clash]:
        return [part for part in self.parts if isinstance(part, Clash)]

    def text(self, *, theirs: bool = True, mine: bool = True) -> str:
        """With those sides of every clash."""
        lines: list[str] = []
        for part in self.parts:
            if isinstance(part, str):
                lines.append(part)
            else:
                lines += _both(part.theirs if theirs else [], part.mine if mine else [])
        return "\n".join(lines)


def merge(base: str, theirs: str, mine: str) -> Merged:
    """Lines that both added in one place are all kept, theirs first. Two texts for an empty box are a clash."""
    old, their_lines, my_lines = _lines(base), _lines(theirs), _lines(mine)
    if not old and their_lines and my_lines and their_lines != my_lines:
        return Merged([Clash(their_lines, my_lines)])
    parts: list[str | Clash] = []
    for was, their, my in zip(_slots(old, old), _slots(old, their_lines), _slots(old, my_lines), strict=True):
        is_clash = bool(was) and was != their != my != was
        if parts and isinstance(last := parts[-1], Clash) and (is_clash or not was):
            last.theirs.extend(their)
            last.mine.extend(my)
        elif is_clash:
            parts.append(Clash(their, my))
        elif was:
            parts += my if their == was else their
        else:
            parts += _both(their, my)
    return Merged(parts)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.strip()) if text.strip() else []


def _both(theirs: list[str], mine: list[str]) -> list[str]:
    """One after the other, unless one already holds the other."""
    shorter, longer = sorted((theirs, mine), key=len)
    inner, outer = ("\n".join(["", *lines, ""]) for lines in (shorter, longer))
    return longer if inner in outer else theirs + mine


def _slots(old: list[str], new: list[str]) -> list[list[str]]:
    """`new`, split into what was added before the first old line, what that line became, what was added after it..."""
    slots: list[list[str]] = []
    became, taken = dict(_line_pairs(old, new)), 0
    for place in range(len(old)):
        if place in became:
            slots += [new[taken : became[place]], [new[became[place]]]]
            taken = became[place] + 1
        else:
            slots += [[], []]
    return [*slots, new[taken:]]


def _line_pairs(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The places of each old line and what it became: an equal line, or else a similar one, or else the next one."""
    equal = _equal_pairs(old, new)
    known = sorted([*equal, *(pair for gap in _gaps(equal, old, new) for pair in _similar_pairs(old, new, *gap))])
    yield from known
    for old_places, new_places in _gaps(known, old, new):
        yield from zip(old_places, new_places, strict=False)


def _gaps(pairs: list[tuple[int, int]], old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    for (i, j), (next_i, next_j) in zip([(-1, -1), *pairs], [*pairs, (len(old), len(new))], strict=True):
        yield range(i + 1, next_i), range(j + 1, next_j)


def _similar_pairs(old: list[str], new: list[str], old_places: range, new_places: range) -> Iterator[tuple[int, int]]:
    if len(old_places) == len(new_places) == 1:
        return
    old_words = {i: _words_of(old[i]) for i in old_places}
    new_words = {j: _words_of(new[j]) for j in new_places}

    def share(i: int, j: int) -> float:
        common = len(old_words[i] & new_words[j])
        return common / max(len(old_words[i]), len(new_words[j]), 1)

    start = new_places.start
    for i in old_places:
        shares = {j: share(i, j) for j in range(start, min(start + _LOOKAHEAD, new_places.stop))}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is None or shares[best] < _SIMILAR:
            continue
        rivals = range(i + 1, min(i + _LOOKAHEAD, old_places.stop))
        if all(share(rival, best) <= shares[best] for rival in rivals):
            yield i, best
            start = best + 1


def _words_of(line: str) -> set[str]:
    return set(re.findall(r"\w+", line.casefold()))


def _equal_pairs(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The places of items that stayed the same, in order. It finds fewer when that would take too long."""
    matcher = SequenceMatcher(lambda item: not item.strip(), old, new, autojunk=False)
    costs = [1 + len(matcher.b2j.get(item, ())) for item in old]  # type: ignore[attr-defined]
    budget = _EFFORT * (len(old) + len(new))
    pairs: list[tuple[int, int]] = []
    spans = [(0, len(old), 0, len(new))]
    while spans:
        i, end_i, j, end_j = spans.pop()
        while i < end_i and j < end_j and old[i] == new[j]:
            pairs.append((i, j))
            i, j = i + 1, j + 1
        while i < end_i and j < end_j and old[end_i - 1] == new[end_j - 1]:
            end_i, end_j = end_i - 1, end_j - 1
            pairs.append((end_i, end_j))
        budget -= sum(costs[i:end_i])
        if budget < 0:
            continue
        at_old, at_new, size = matcher.find_longest_match(i, end_i, j, end_j)
        if size:
            pairs += [(at_old + step, at_new + step) for step in range(size)]
            spans += [(i, at_old, j, at_new), (at_old + size, end_i, at_new + size, end_j)]
    return sorted(pairs)


def _runs(words: list[str], shared: set[int]) -> list[Words]:
    runs = groupby(enumerate(words), lambda each: each[0] not in shared)
    return [Words("".join(word for _, word in run), differs) for differs, run in runs]
