"""A column's value in a club's file, checked as strictly as if it had been typed."""

import re
from collections.abc import Callable
from datetime import date, datetime, time
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import msgspec
from django.contrib.auth.hashers import identify_hasher
from django.core.exceptions import ValidationError
from django.db import models

from players.names import is_storable

if TYPE_CHECKING:
    Field = models.Field[Any, Any]

_YEARS = range(1000, 9000)  # So that converting between time zones cannot overflow.
_MOST_ITERATIONS = 10_000_000
_PUBLIC_ID = re.compile("[0-9a-z]{12}")

Check = Callable[[Any], object]
BAD_VALUE_ERRORS = (ValueError, TypeError, LookupError, ValidationError)


class BadColumnError(ValueError):
    """Its argument is the name of a column that is wrong, missing or unknown."""


def checked(field: "Field", given: object) -> object:
    try:
        return check_for(field)(given)
    except BAD_VALUE_ERRORS as error:
        raise BadColumnError(field.name) from error


def check_for(field: "Field") -> Check:
    """It returns the value to store, JSON as its text, or raises one of `BAD_VALUE_ERRORS`."""
    if isinstance(field, models.JSONField):
        kinds = type(field.get_default()) if field.has_default() else (dict, list)
        return partial(_checked_json, field, kinds)
    kind = int if isinstance(field, models.IntegerField) else str
    check = partial(_checked, field, bool if isinstance(field, models.BooleanField) else kind)
    # Most columns hold a few values again and again, such as a status or a place.
    is_short = not isinstance(field, models.TextField | models.BinaryField | models.UUIDField)
    return lru_cache(256, typed=True)(check) if is_short else check


def _checked(field: "Field", kind: type, given: object) -> object:
    if given is None and field.null:
        return None
    if type(given) is not kind:
        raise ValueError(field.name)
    value = field.to_python(given)
    if field.validators:
        field.run_validators(value)
    if not _is_sound(field, value):
        raise ValueError(field.name)
    return value


def _is_sound(field: "Field", value: object) -> bool:
    if field.choices and value not in dict(field.flatchoices):
        return False
    match value:
        case str() if field.name == "public_id":
            return bool(_PUBLIC_ID.fullmatch(value))
        case str() if value and field.name == "password_hash":
            return _is_usual_hash(value)
        case str():
            return is_storable(value) and len(value) <= (field.max_length or len(value))
        case datetime():
            return value.tzinfo is not None and value.year in _YEARS
        case date():
            return value.year in _YEARS
        case time():
            return value.tzinfo is None
        case int() if field.name.endswith("denominator"):
            return value > 0
    return value is not None


def _is_usual_hash(text: str) -> bool:
    """A hash says how long checking it takes, and a forged one could ask for hours."""
    parts = identify_hasher(text).decode(text)
    return is_storable(text) and int(parts.get("iterations", 0)) <= _MOST_ITERATIONS


def _checked_json(field: "Field", kinds: type | tuple[type, ...], given: object) -> object:
    if given is None and field.null:
        return None
    if not isinstance(given, kinds) or _holds_nul(json := msgspec.json.encode(given)):
        raise ValueError(field.name)
    return msgspec.Raw(json)


def _holds_nul(json: bytes) -> bool:
    """PostgreSQL cannot store one. An escaped backslash may be followed by the same letters."""
    return b"\\" in json and rb"\u0000" in json.replace(rb"\\", b"")
