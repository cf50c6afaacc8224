"""One table's rows as lines of JSON that mean the same in both databases.

The models are those that the migrations describe, so they have no `save` of their own, no frozen
rows and no polymorphism: what was stored comes back as it was.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import islice
from typing import IO, Any

import orjson
from django.db import connection
from django.db.models import (
    AutoField,
    BinaryField,
    Field,
    JSONField,
    Max,
    Model,
    QuerySet,
    TextField,
)
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from mahjongsite.backups.archive import BackedUpTable

ROWS_AT_A_TIME = 500


def fields_of(model: type[Model]) -> dict[str, Field[Any, Any]]:
    """By column. A child's table holds only its own."""
    stored = (field for field in model._meta.local_fields if not field.generated)
    return {field.column: field for field in stored if field.column}


def dump(model: type[Model], stream: IO[bytes]) -> BackedUpTable:
    fields = fields_of(model)
    # JSON travels as its text: that is quicker, and keeps JSON's null apart from SQL's.
    selected = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields.values()
    ]
    rows: QuerySet[Model, Any] = QuerySet(model).order_by("pk").values_list(*selected)
    count, size = 0, _batch_size(model)
    for batch in _batches(rows.iterator(size), size):
        stream.write(b"".join(orjson.dumps(row, default=_as_text) + b"\n" for row in batch))
        count += len(batch)
    return BackedUpTable(columns=list(fields), rows=count, last_id=_last_id(model))


def load(model: type[Model], table: BackedUpTable, lines: Iterable[bytes]) -> None:
    known, quote = fields_of(model), connection.ops.quote_name
    fields = [known[column] for column in table.columns]
    name, columns = quote(model._meta.db_table), ", ".join(map(quote, table.columns))
    insert = f"INSERT INTO {name} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for batch in _batches(map(orjson.loads, lines), _batch_size(model)):
            cursor.executemany(insert, [list(map(_stored, fields, row)) for row in batch])
    if table.last_id:
        _set_last_id(model, table.last_id)


def _batch_size(model: type[Model]) -> int:
    holds_files = any(isinstance(field, BinaryField) for field in model._meta.local_fields)
    return 1 if holds_files else ROWS_AT_A_TIME


def _batches(rows: Iterator[Any], size: int) -> Iterator[list[Any]]:
    while batch := list(islice(rows, size)):
        yield batch


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads."""
    match value:
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal():
            return str(value)
    raise TypeError


def _stored(field: Field[Any, Any], value: Any) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)


def _last_id(model: type[Model]) -> int:
    table, key = model._meta.db_table, model._meta.pk
    if not isinstance(key, AutoField):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [table, key.column])
        counted = cursor.fetchone()[0]
    return max(counted or 0, QuerySet(model).aggregate(last=Max("pk"))["last"] or 0)


def _set_last_id(model: type[Model], last_id: int) -> None:
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [table, model._meta.pk.column, last_id])
