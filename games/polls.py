"""Polls that have no news. A full hall makes hundreds a second, and little else.

    @poll_check("games:poll")
    def unchanged_boards(polls: Sequence[Poll]) -> Iterable[bool]: ...

A check is given all the polls of its routes that are waiting, and reads what they share once. So
the busier the site, the less each costs. It needs no session: a true stamp in `seen` shows that the
page was theirs to see.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from players.names import is_storable

View = Callable[[HttpRequest], HttpResponse]
Query = Mapping[str, str]


class Poll(NamedTuple):
    route: str
    arguments: Mapping[str, Any]
    query: Query

    def has_seen(self, *stamps: str) -> bool:
        return self.query.get("seen") in stamps


Check = Callable[[Sequence[Poll]], Iterable[bool]]

LONGEST_PATH = 100
QUIET_HEADERS = {"Cache-Control": "private, no-cache"}
_checks: dict[str, Check] = {}


def poll_check(*routes: str) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        _checks.update(dict.fromkeys(routes, check))
        return check

    return register


def poll_of(method: str | None, path: str, query_string: str) -> Poll | None:
    """None if the request is no poll."""
    if method != "GET" or "seen=" not in query_string:
        return None
    if len(path) > LONGEST_PATH or not is_storable(path):
        return None
    route, arguments = _resolve(path)
    return Poll(route, arguments, dict(parse_qsl(query_string))) if route in _checks else None


def are_quiet(polls: Sequence[Poll]) -> list[bool]:
    """For each, whether it can be answered with 204."""
    by_check = defaultdict(list)
    for poll in polls:
        by_check[_checks[poll.route]].append(poll)
    answers = {check: iter(check(its_polls)) for check, its_polls in by_check.items()}
    return [next(answers[_checks[poll.route]]) for poll in polls]


def answer_quiet_polls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        poll = poll_of(request.method, request.path_info, request.META.get("QUERY_STRING", ""))
        if poll and all(are_quiet([poll])):
            return HttpResponse(status=204, headers=QUIET_HEADERS)
        return get_response(request)

    return middleware


@lru_cache(maxsize=4096)
def _resolve(path: str) -> tuple[str, dict[str, Any]]:
    try:
        match = resolve(path)
    except Resolver404:
        return "", {}
    return match.view_name, match.kwargs
