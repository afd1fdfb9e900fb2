"""The rules' own types as stored JSON, which carries its version.

Old JSON is upgraded as it is read. A field at its default is not stored, so renaming a field or changing a default
needs a new version, with a step in `UPGRADES`. Adding a field with a default does not.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

VERSION = 3

# The steps from each version to the next. A step gets the data and the type that it is read as, and returns new data.
# Versions 2 and 3 only added fields with defaults. What those need is derived once, in `campaigns/upgrades/`.
UPGRADES: dict[int, list[Callable[[Any, Any], Any]]] = {1: [], 2: []}


def freeze(value: object) -> dict[str, Any]:
    return {"version": VERSION, "data": msgspec.to_builtins(value)}


def upgraded(stored: dict[str, Any], kind: Any) -> Any:
    """The data in the shape of today's version."""
    if stored["version"] > VERSION:
        raise ValueError("This campaign was saved by a newer Rookery. Upgrade to open it.")
    data = stored["data"]
    for version in range(stored["version"], VERSION):
        for step in UPGRADES[version]:
            data = step(data, kind)
    return data


def thaw(stored: dict[str, Any], kind: type[T]) -> T:
    return msgspec.convert(upgraded(stored, kind), kind)
