"""Until format 3, a perk was known by its place in its holder's list."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from rebellion.sheet.orders import Request
from rebellion.sheet.perks import Bonus, ExtraAction, Perk
from rebellion.sheet.roster import Holder
from rebellion.sheet.state import Sheet


def unmoved(perk: Perk) -> Perk:
    """Without its id, and without what play and replacements change in it."""
    if isinstance(perk, ExtraAction):
        return replace(perk, id=0, manager=None)
    return replace(perk, id=0, to="") if isinstance(perk, Bonus) and perk.movable else replace(perk, id=0)


class PerkIds:
    """Give it a campaign's sheets in the order of time, and it follows each perk from one to the next."""

    def __init__(self, last_id: int) -> None:
        self.last_id = last_id
        self._latest: dict[int, tuple[Perk, ...]] = {}
        self._earlier: defaultdict[int, dict[int, Perk]] = defaultdict(dict)

    def in_sheet(self, sheet: Sheet) -> Sheet:
        names = ("officers", "allies", "teams", "effects")
        rosters = {name: tuple(replace(h, perks=self.of(h)) for h in getattr(sheet, name)) for name in names}
        return replace(sheet, **rosters)

    def of(self, holder: Holder) -> tuple[Perk, ...]:
        latest = self._latest.get(holder.id, ())
        if [type(perk) for perk in latest] == [type(perk) for perk in holder.perks]:  # moved or edited, at most
            ids = {place: perk.id for place, perk in enumerate(latest)}
        else:
            ids = self._matched(holder.perks, [*latest, *self._earlier[holder.id].values()])
        perks = tuple(replace(perk, id=ids.get(at) or self._new_id()) for at, perk in enumerate(holder.perks))
        self._latest[holder.id] = perks
        self._earlier[holder.id].update({perk.id: perk for perk in perks})
        return perks

    def _matched(self, perks: tuple[Perk, ...], known: list[Perk]) -> dict[int, int]:
        ids: dict[int, int] = {}
        likenesses: tuple[Callable[[Perk], Perk], ...] = (lambda perk: replace(perk, id=0), unmoved)
        for like in likenesses:
            for place, perk in enumerate(perks):
                twins = (other.id for other in known if like(other) == like(perk) and other.id not in ids.values())
                if place not in ids and (id := next(twins, 0)):
                    ids[place] = id
        return ids

    def _new_id(self) -> int:
        self.last_id += 1
        return self.last_id


def request_with_id(request: Request, sheet: Sheet) -> Request:
    """`sheet` is the one whose places the request counted."""
    holder = sheet.holder(request.member)
    perks = holder.perks if holder else ()
    return replace(request, perk=perks[request.perk].id if request.perk < len(perks) else 0)
