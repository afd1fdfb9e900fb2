"""Kintargo's own figures, before any effect."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from rebellion.fields import IN_GAME_FILE, PUBLIC, Length, Text
from rebellion.gold import GP
from rebellion.sheet.bounds import (
    COPPER,
    MODIFIER,
    NAME,
    PERCENT,
)
from rebellion.words import MAX_NAME, name_key, title, to_id

SETTLEMENT = ("corruption", "crime", "economy", "law", "lore", "society")
_EACH_MODIFIER = Length(len(SETTLEMENT), len(SETTLEMENT))
_DISTRICT_ID = Text(10 * NAME.most, is_name=True)


def district_key(name: str) -> str:
    """What districts' names are compared by. A game file may write "Old Kintargo" as `old_kintargo`."""
    return to_id(name_key(name))


class DistrictName(Struct, frozen=True):
    id: Annotated[str, PUBLIC, _DISTRICT_ID]
    name: Annotated[str, PUBLIC, NAME]


class City(Struct, frozen=True, omit_defaults=True):
    # In the order of SETTLEMENT.
    modifiers: Annotated[tuple[int, ...], PUBLIC, MODIFIER, _EACH_MODIFIER] = (0, -2, -1, 4, 0, -2)
    # Its share of those.
    martial_law: Annotated[tuple[int, ...], PUBLIC, MODIFIER, _EACH_MODIFIER] = (-4, -2, -4, 2, -4, -4)
    base_value: Annotated[int, PUBLIC, COPPER] = 4400 * GP
    availability: Annotated[int, PUBLIC, IN_GAME_FILE, PERCENT] = 75
    sale_rate: Annotated[int, PUBLIC, IN_GAME_FILE, PERCENT] = 50
    # Their ids, which a new name does not change. Show one with `district_name`.
    districts: Annotated[tuple[str, ...], PUBLIC, _DISTRICT_ID] = (
        "castle_district",
        "the_greens",
        "jarvis_end",
        "old_kintargo",
        "redroof",
        "temple_hill",
        "villegre",
        "yolubilis_harbor",
    )
    won: Annotated[tuple[str, ...], PUBLIC, _DISTRICT_ID] = ()  # districts, in book 4
    # The names that are not just the id in words. A removed district keeps its own, since places may still be in it.
    names: Annotated[tuple[DistrictName, ...], PUBLIC] = ()

    def modifier(self, name: str) -> int:
        return self.modifiers[SETTLEMENT.index(name)]

    def district_name(self, id: str) -> str:
        """Also for a district that was removed. It is empty for no district."""
        return next((each.name for each in self.names if each.id == id), title(id))

    def district_names(self, ids: Iterable[str] | None = None) -> dict[str, str]:
        """By id, for these districts or for all of the city's."""
        typed = {each.id: each.name for each in self.names}
        return {id: typed.get(id) or title(id) for id in (self.districts if ids is None else ids)}

    def district_named(self, name: str) -> str | None:
        """The id of the district that has this name now, or that had it when it was removed."""
        known = self.district_names((*self.districts, *(each.id for each in self.names)))
        return next((id for id, its_name in known.items() if district_key(its_name) == district_key(name)), None)

    def with_names(self, names: Mapping[str, str]) -> Self:
        """The city with these districts, by id, renamed."""
        merged = {each.id: each.name for each in self.names} | dict(names)
        typed = (DistrictName(id, name) for id, name in sorted(merged.items()) if name != title(id))
        return replace(self, names=tuple(typed))

    def with_district(self, name: str) -> Self:
        """The city with one more district. The name of a removed district brings that one back."""
        id = self.district_named(name) or self._new_id(name)
        return replace(self.with_names({id: name}), districts=tuple(dict.fromkeys((*self.districts, id))))

    def _new_id(self, name: str) -> str:
        """The name as an id, unless a district that was renamed has that one."""
        renamed, id = {each.id for each in self.names}, to_id(name)
        # No name gives an id with a hyphen, so these cannot be the id of a removed district.
        numbered = (f"{id[: MAX_NAME - 6]}-{number}" for number in count(2))
        return next(free for free in numbered if free not in renamed) if id in renamed else id
