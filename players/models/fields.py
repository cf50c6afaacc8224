"""Columns that are worked out from a name whenever a row is written, by `bulk_create` too."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from players.names import KEY_LIMIT, name_key, search_key

if TYPE_CHECKING:
    _CharField = models.CharField[str, str]
else:
    _CharField = models.CharField


class NameKeyField(_CharField):
    """The `name_key` of the field `source`. Name it in `update_fields` along with its source."""

    fold = staticmethod(name_key)

    def __init__(self, *args: Any, source: str = "name", **kwargs: Any) -> None:
        self.source = source
        kwargs.update(max_length=KEY_LIMIT, editable=False)
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        del kwargs["max_length"], kwargs["editable"]
        return name, path, args, kwargs | {"source": self.source}

    def db_parameters(self, connection: BaseDatabaseWrapper) -> Any:
        # SQLite orders by code point, and PostgreSQL by the host's locale unless told otherwise.
        collation = "C" if connection.vendor == "postgresql" else None
        return {**super().db_parameters(connection), "collation": collation}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        key = self.fold(getattr(model_instance, self.source))
        setattr(model_instance, self.attname, key)
        return key


class SearchKeyField(NameKeyField):
    """The `search_key` of the field `source`."""

    fold = staticmethod(search_key)
