"""For the few small queries that nearly every request makes.

The ORM takes ten times as long to build one as the database takes to answer it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Generic, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

_Model = TypeVar("_Model", bound=Model)


def fetch(sql: str, *values: object) -> Sequence[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, cast("Any", values))
        return list(cursor.fetchall())


def fetch_each(sql: str, keys: Collection[object]) -> Mapping[Any, Sequence[tuple[Any, ...]]]:
    """For a query with `IN ({keys})`: the rest of each row, under its first column."""
    found = defaultdict(list)
    for row in fetch(sql.format(keys=", ".join(["%s"] * len(keys))), *keys):
        found[row[0]].append(row[1:])
    return found


class Columns(Generic[_Model]):
    """All of a model's columns. As text it lists them for a query; `take` reads them back."""

    def __init__(self, model: type[_Model], alias: str) -> None:
        self._model, self._alias, self._fields = model, alias, model._meta.concrete_fields
        self._names = [field.attname for field in self._fields]

    def __str__(self) -> str:
        return ", ".join(f'{self._alias}."{field.column}"' for field in self._fields)

    def take(self, row: Iterator[Any]) -> _Model:
        """Uses up its own values, and leaves the rest of the row."""
        values, database = list(islice(row, len(self._names))), connections[DEFAULT_DB_ALIAS]
        for place, column, convert in self._converters:
            values[place] = convert(values[place], column, database)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        return [
            (place, column, convert)
            for place, column in enumerate(field.get_col(self._alias) for field in self._fields)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]
