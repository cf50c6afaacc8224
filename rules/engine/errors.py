"""The one error that the engine raises for anything unreadable or impossible."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from .words import Message, _, say

_QUOTED_LENGTH = 60


class RuleError(Exception):
    """Has a stable `code`, a translatable `message`, and the `field` of the input at fault."""

    def __init__(self, code: str, template: str, /, *, field: str = "", **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.message = Message(code, template, params)
        self.field = field

    def __str__(self) -> str:
        return str(self.message)

    def to_json(self) -> dict[str, Any]:
        if not self.field:
            return {"error": {"code": self.code, "message": str(self)}}
        message = f"{self.field}: {self}"
        return {"error": {"code": self.code, "message": message, "field": self.field}}

    def within(self, *path: str | int) -> "RuleError":
        """Say which part of a larger input the field belongs to."""
        self.field = ".".join(str(step) for step in (*path, self.field) if step != "")
        return self


@contextmanager
def located(*path: str | int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        error.within(*path)
        raise


def quoted(value: object) -> str:
    """Someone's input, short and printable enough to stand in a message."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = text.encode("utf-8", "replace").decode()
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"


def unknown(code: str, noun: str, name: object, known: Iterable[str], field: str = "") -> RuleError:
    """The error for a name that is not among `known`, which suggests the nearest that is."""
    nearest = get_close_matches(str(name)[:_QUOTED_LENGTH].lower(), list(known), n=1, cutoff=0.3)
    return RuleError(
        code,
        _("Unknown {noun}: {name}.{hint}"),
        field=field,
        noun=noun,
        name=quoted(name),
        hint=say(_(" Did you mean {name}?"), name=quoted(nearest[0])) if nearest else "",
    )
