"""Writing and reading thousands of rows, where making each model is most of the work."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, TypeVar

import msgspec
from django.db import connections, models, router
from django.db.models.base import ModelState
from django.db.models.constants import OnConflict
from django.db.models.functions import Cast

from players.models.fields import NameKeyField

Row = Mapping[str, Any]
M = TypeVar("M", bound=models.Model)


def read_rows(
    rows: models.QuerySet[Any],
    fields: Sequence["models.Field[Any, Any]"],
    at_once: int | None = None,
) -> Iterator[dict[str, Any]]:
    """Like `values`. With `at_once`, no more rows than that are in memory."""
    names = [field.attname for field in fields]
    # As text, since msgspec reads JSON several times as fast as Django does.
    json_names = [field.attname for field in fields if isinstance(field, models.JSONField)]
    columns = (Cast(name, models.TextField()) if name in json_names else name for name in names)
    found = rows.values_list(*columns)
    for values in found.iterator(at_once) if at_once else found:
        row = dict(zip(names, values, strict=True))
        for name in json_names:
            row[name] = row[name] and msgspec.json.decode(row[name])
        yield row


def load_models(rows: models.QuerySet[M], only: Sequence[str] = ()) -> list[M]:
    """Like `list(rows)` for a plain query, but filled in as unpickling does, with no `__init__`.

    Columns that `only` leaves out are deferred.
    """
    model, database = rows.model, rows.db
    fields = [field for field in model._meta.concrete_fields if not only or field.attname in only]
    loaded = []
    for row in read_rows(rows, fields):
        one = model.__new__(model)
        one.__dict__ = row
        one._state = state = ModelState()
        state.adding, state.db, state.fields_cache = False, database, {}
        loaded.append(one)
    return loaded


def insert_rows(
    model: type[models.Model], rows: Sequence[Row], *, ignore_conflicts: bool = False
) -> None:
    """Rows have the same keys, by `attname`. Other columns get their defaults. No IDs come back.

    Of a child model, only its own table is written.
    """
    if not rows:
        return
    connection = connections[router.db_for_write(model)]
    own = model._meta.local_concrete_fields
    fields = [field for field in own if field is not model._meta.auto_field]
    columns = [_column(field, rows, connection) for field in fields]
    ops, conflict = connection.ops, OnConflict.IGNORE if ignore_conflicts else None
    names = ", ".join(ops.quote_name(str(field.column)) for field in fields)
    statement = (
        f"{ops.insert_statement(on_conflict=conflict)} {ops.quote_name(model._meta.db_table)} "
        f"({names}) VALUES ({', '.join(['%s'] * len(fields))}) "
        f"{ops.on_conflict_suffix_sql(fields, conflict, None, None)}"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(zip(*columns, strict=True)))


def _column(field: "models.Field[Any, Any]", rows: Sequence[Row], connection: Any) -> list[Any]:
    if isinstance(field, NameKeyField):
        return [field.fold(row[field.source]) for row in rows]
    if field.attname in rows[0]:
        values = list(map(itemgetter(field.attname), rows))
    elif callable(field.default):
        values = [field.get_default() for _row in rows]
    else:
        return [field.get_db_prep_save(field.get_default(), connection)] * len(rows)
    prepare = _preparer(field, connection)
    return list(map(prepare, values)) if prepare else values


def _preparer(field: "models.Field[Any, Any]", connection: Any) -> Callable[[Any], Any] | None:
    """None where the database takes Python's value as it is."""
    if isinstance(field, models.JSONField):
        return lambda value: None if value is None else msgspec.json.encode(value).decode()
    if isinstance(field, models.DateTimeField):
        return cache(connection.ops.adapt_datetimefield_value)
    if isinstance(field, models.DateField):
        return cache(partial(field.get_db_prep_save, connection=connection))
    if isinstance(field, models.UUIDField):
        return lambda value: value and value.hex
    plain = (models.IntegerField, models.FloatField, models.BooleanField, models.ForeignKey)
    if isinstance(field, plain) or type(field) in (models.CharField, models.TextField):
        return None
    return partial(field.get_db_prep_save, connection=connection)
