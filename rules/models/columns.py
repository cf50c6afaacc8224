"""Between the engine's specs and rows: a spec's field is kept in the column of the same name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db.models import Model

from rules.engine.spec import Spec

_RENAMED = {"id": "rule_id"}  # A row has an `id` of its own.


@cache
def columns_for(model: type[Model], spec: type[Spec]) -> Mapping[str, str]:
    """The model's column for each key of the spec's JSON that it has one for."""
    own = {field.name for field in model._meta.fields if not field.is_relation}
    pairs = {
        field.alias or name: _RENAMED.get(name, name) for name, field in spec.model_fields.items()
    }
    return {key: column for key, column in pairs.items() if column in own}


def to_columns(model: type[Model], spec: Spec) -> dict[str, Any]:
    columns = columns_for(model, type(spec))
    unstored = {
        name
        for name, field in type(spec).model_fields.items()
        if (field.alias or name) not in columns
    }
    data = spec.model_dump(mode="json", by_alias=True, exclude=unstored)
    return {columns[key]: value for key, value in data.items()}


def from_columns(row: Model, spec: type[Spec]) -> dict[str, Any]:
    """The row as JSON for the spec to parse, whether it is valid or not."""
    return {key: getattr(row, column) for key, column in columns_for(type(row), spec).items()}
