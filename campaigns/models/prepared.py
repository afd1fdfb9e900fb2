"""For the queries of every request. Django takes several times longer to build one than the database to answer it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
_STAND_IN = 31_001  # fits every integer column, and is no constant of any query
_LARGEST = 2**63 - 1


def prepared(build: Callable[..., QuerySet[M]]) -> Callable[..., Iterator[M]]:
    """Compile the query once. It takes whole numbers, does no sums with them, and has no `select_related`."""

    @cache
    def compiled(count: int) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = build(*range(_STAND_IN, _STAND_IN + count))
        return rows.model, *rows.query.sql_with_params()

    def run(*values: int) -> Iterator[M]:
        model, sql, params = compiled(len(values))
        given = dict(enumerate(values, _STAND_IN))
        if max(values) > _LARGEST:
            return iter(())
        return model._default_manager.raw(sql, [given.get(param, param) for param in params]).iterator()

    return run
