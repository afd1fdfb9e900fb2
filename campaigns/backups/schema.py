"""Which tables a database has, and copying their rows to another."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

from campaigns.models import BackupAttempt, Campaign, frozen

_BATCH = 500
# A restore empties this table. An old login may have been ended, and a current one may name another user by then.
LOGINS = "django_session"
ATTEMPTS = BackupAttempt._meta.db_table  # they tell of files beside this database, not of the site


def _has_newer_json(database: BaseDatabaseWrapper) -> bool:
    """The version of stored JSON can rise with no migration."""
    return Campaign.objects.using(database.alias).filter(rest__version__gt=frozen.VERSION).exists()


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._loader = loader = MigrationLoader(database)
        applied = set(loader.applied_migrations)
        known = {*loader.disk_migrations, *(key for known in loader.disk_migrations.values() for key in known.replaces)}
        self.applied = sorted(applied & set(loader.graph.nodes))
        self.is_empty = not applied
        self.is_newer = bool(applied - known) or (
            ("campaigns", "0001_initial") in applied and _has_newer_json(database)
        )
        self.is_behind = len(self.applied) < len(loader.graph.nodes)

    @property
    def latest(self) -> list[tuple[str, str]]:
        """The last applied migrations of each app."""
        return list(dict(self.applied).items())

    @property
    def models(self) -> list[type[Model]]:
        """One for each table of each app, as the migrations left it."""
        found = self._loader.project_state(self.latest).apps.get_models(include_auto_created=True)
        return [model for model in found if model._meta.managed and not model._meta.proxy]


def columns_of(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.get_fields() if isinstance(field, Field) and not field.many_to_many]


def replace_rows(models: Iterable[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """In a transaction on `target`, which defers its foreign keys, so the order of the tables does not matter."""
    models = [model for model in models if model._meta.db_table != ATTEMPTS]
    with target.cursor() as cursor:
        for model in models:
            # Not TRUNCATE, which would show a page that is being read an empty table.
            cursor.execute(f"DELETE FROM {target.ops.quote_name(model._meta.db_table)}")
    for model in models:
        if model._meta.db_table != LOGINS:
            _copy(model, source, target)
    target.check_constraints()


def _copy(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Not `bulk_create`, which would put today's date in every `auto_now_add` field."""
    fields = columns_of(model)
    quote = target.ops.quote_name
    columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    table = model._base_manager.using(source.alias).order_by("pk")
    rows = table.values_list(*(field.attname for field in fields)).iterator(_BATCH)
    with target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(
                insert,
                [[f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)] for row in batch],
            )
