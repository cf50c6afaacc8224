"""The form of the table of who may do what. The package's docstring says how to add to it."""

import pkgutil
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from importlib import import_module

from django.urls import URLResolver, get_resolver

from tests.permissions import areas

NOBODY = frozenset()
VISITOR = frozenset({"visitor"})
KEY_HOLDER = frozenset({"key_holder"})
REFEREE = frozenset({"referee"})
ORGANISERS = frozenset({"organiser"})
MEMBERS = ORGANISERS | {"member"}
ADMINISTRATOR = frozenset({"administrator"})
CURATORS = ADMINISTRATOR | {"curator"}
OTHER_CLUB = frozenset({"other_member", "other_organiser"})
ACCOUNTS = MEMBERS | REFEREE | CURATORS | OTHER_CLUB
EVERYONE = ACCOUNTS | VISITOR | KEY_HOLDER

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


@dataclass(frozen=True)
class Row:
    """Who may use one named route. `data` and `query` are dicts, or functions of the world."""

    route: str
    _: KW_ONLY
    GET: frozenset = NOBODY
    POST: frozenset = NOBODY
    PUT: frozenset = NOBODY
    PATCH: frozenset = NOBODY
    DELETE: frozenset = NOBODY
    when_public: dict = field(default_factory=dict)
    args: dict = field(default_factory=dict)
    data: dict | Callable = field(default_factory=dict)
    query: dict | Callable = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    prepare: Callable | None = None
    case: str = ""
    path: str = ""  # For a route with no name, which the table knows by its pattern.

    def __str__(self):
        return f"{self.route}, {self.case}" if self.case else self.route

    def allowed(self, method, *, public):
        method = "GET" if method == "HEAD" else method
        usual = getattr(self, method, NOBODY)
        return self.when_public.get(method, usual) if public else usual


def all_rows():
    modules = pkgutil.iter_modules(areas.__path__, f"{areas.__name__}.")
    return [row for module in modules for row in import_module(module.name).ROWS]


def all_routes(patterns=None, namespace="", arguments=()):
    """Each route's full name, or else its pattern, with the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from all_routes(pattern.url_patterns, inner, names)
        else:
            yield f"{namespace}{pattern.name or pattern.pattern}", names
