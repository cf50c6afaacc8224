"""JSON as people really send it, within the limits."""

import json
from typing import Any, NoReturn

from .errors import RuleError
from .limits import MAX_NESTING, MAX_REQUEST_BYTES
from .words import _


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode


def read_json(raw: bytes) -> Any:
    if len(raw) > MAX_REQUEST_BYTES:
        raise RuleError("too-large", _("A request may be 1 MB at most."))
    try:
        text = raw.decode().lstrip("\ufeff")
        data = _decode(text)
    except UnicodeDecodeError as error:
        template = _("This is not UTF-8 text: see byte {place}.")
        raise RuleError("bad-encoding", template, place=error.start + 1) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise RuleError("bad-json", _("This is not JSON: {why}."), why=str(error)) from None
    # Counting brackets is far quicker than walking the data, and clears nearly every request.
    if text.count("{") + text.count("[") > MAX_NESTING and _is_deeper(data, MAX_NESTING):
        raise _too_deep()
    return data


def _is_deeper(data: object, levels: int) -> bool:
    if not isinstance(data, dict | list):
        return False
    children = data.values() if isinstance(data, dict) else data
    return levels == 0 or any(_is_deeper(child, levels - 1) for child in children)


def _too_deep() -> RuleError:
    return RuleError("too-deep", _("JSON may be nested {limit} deep at most."), limit=MAX_NESTING)


def canonical_json(data: object) -> str:
    """The one spelling of some data, for fingerprints and cache keys."""
    return json.dumps(data, sort_keys=True, separators=(",", ":"))
