from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.models import Game
from mahjongsite.deleted_clubs import erase_expired_clubs
from players.models import Club
from players.models.clubs import DELETED_CLUB_KEPT
from rules.models import ProfileSnapshot, RulesetVersion
from tests.permissions.table import EVERYONE, MEMBERS, METHODS, Row, all_routes, all_rows
from tests.permissions.world import is_refusal, rolled_back

ARGUMENTS = dict(all_routes())
ROUTES = {name: arguments for name, arguments in ARGUMENTS.items() if not name.startswith("admin:")}
ROWS = all_rows()
OF_THE_CLUB = {"club", "event", "game", "job"}
NOT_OF_THE_CLUB = {
    "players:restore_club",
    "players:invite_organiser",
    "events:card",
}


def test_every_route_is_in_the_table():
    missing = sorted(ROUTES.keys() - {row.route for row in ROWS})
    assert not missing, f"Add rows to tests/permissions/areas/ for: {', '.join(missing)}"


def test_no_two_routes_share_a_name():
    names = [name for name, _arguments in all_routes() if name in ROUTES]
    assert [name for name in ROUTES if names.count(name) > 1] == []


@pytest.mark.django_db
@pytest.mark.both_databases
@pytest.mark.parametrize("row", ROWS, ids=str)
def test_who_may_do_what(world, row):
    faults = list(walk(world, row))
    assert not faults, "\n".join(faults)


@pytest.mark.django_db
@pytest.mark.sqlite_only
def test_the_walk_finds_a_row_that_is_wrong_either_way(world):
    faults = "\n".join(walk(world, Row("players:log", GET=MEMBERS - {"organiser"})))
    assert "GET as organiser got 200, but should be refused" in faults
    assert "GET as member got 403, but should be allowed" in faults


def delete_club(world, ago=timedelta(0)):
    Club.objects.filter(pk=world.club.pk).update(deleted_at=timezone.now() - ago, is_public=True)


@pytest.mark.django_db
@pytest.mark.sqlite_only
def test_no_route_reaches_or_names_a_deleted_club(world):
    faults = []
    for row in ROWS:
        if row.route in NOT_OF_THE_CLUB or row.prepare or "members_quick_game" in row.args.values():
            continue
        with rolled_back():
            path, data = row.path or path_of(world, row), value_of(world, row.data)
            is_inside = OF_THE_CLUB & set(ROUTES[row.route]) or row.route == "players:join"
            delete_club(world)
            for method in set(METHODS) - {"HEAD"} if is_inside else {"GET"}:
                for role in row.allowed(method, public=True) & {
                    "organiser",
                    "key_holder",
                    "referee",
                }:
                    response = world.send(role, method, path, data, row.headers)
                    is_named = b"Walked Club" in response.getvalue()
                    if (is_inside and not is_refusal(response)) or (
                        is_named and row.route != "players:account"
                    ):
                        faults.append(f"{method} {row} as {role}: {response.status_code}")
    assert not faults, "\n".join(faults)


@pytest.mark.django_db
def test_after_thirty_days_nothing_of_a_deleted_club_is_left(world, monkeypatch):
    monkeypatch.setattr("mahjongsite.deleted_clubs.PAUSE_SECONDS", 0)
    others = set(Game.objects.exclude(club=world.club))
    own_rules = RulesetVersion.objects.frozen().filter(ruleset__club=world.club)
    shared = RulesetVersion.objects.frozen().exclude(ruleset__club=world.club).values("snapshot")
    snapshots = list(own_rules.exclude(snapshot__in=shared).values_list("snapshot", flat=True))
    assert snapshots

    with rolled_back():
        delete_club(world, DELETED_CLUB_KEPT * 0.99)
        assert not erase_expired_clubs()
        delete_club(world, DELETED_CLUB_KEPT)
        assert is_refusal(world.send("organiser", "POST", "/c/walked/restore/"))
        while erase_expired_clubs():
            pass
        for model in apps.get_models():
            if any(field.related_model is Club for field in model._meta.fields):
                assert not model._base_manager.filter(club=world.club.pk).exists(), model
        assert not Club.objects.filter(slug="walked").exists()
        assert not ProfileSnapshot.objects.filter(pk__in=snapshots).exists()
        assert set(Game.objects.all()) == others


def walk(world, row):
    with rolled_back():
        if row.prepare:
            row.prepare(world)
        path, data = row.path or path_of(world, row), value_of(world, row.data)
        for public in (False, True) if ROUTES[row.route] or row.when_public else (False,):
            if public:
                Club.objects.filter(pk=world.club.pk).update(is_public=True)
            lacking = set()  # Methods that the view does not have, whoever asks.
            for method, role in requests_for(row, public):
                if method in lacking:
                    continue
                response = world.send(role, method, path, data, row.headers)
                if response.status_code == 405 and not row.allowed(method, public=public):
                    lacking.add(method)
                if fault := fault_in(response, method, role in row.allowed(method, public=public)):
                    club = "public club: " if public else ""
                    yield f"{club}{method} as {role} got {response.status_code}, {fault}"


def requests_for(row, public):
    if connection.vendor != "sqlite":  # Roles are judged there. Here each method's queries run.
        methods = ["GET"] if public else [method for method in METHODS if method != "HEAD"]
        allowed = {method: row.allowed(method, public=public) for method in methods}
        return [
            (method, "organiser" if "organiser" in roles and not public else max(roles))
            for method, roles in allowed.items()
            if roles
        ]
    # A public club opens nothing new to its members, nor any method that the route lacks.
    if public:
        used = [method for method in METHODS if row.allowed(method, public=True)]
        outsiders = {m: sorted(EVERYONE - MEMBERS - row.allowed(m, public=False)) for m in used}
        return [(m, role) for m in used if m != "HEAD" for role in outsiders[m]]
    # HEAD takes the same way as GET, so one role that may and one that may not are enough.
    readers = row.allowed("HEAD", public=False)
    spared = {("HEAD", role) for half in (readers, EVERYONE - readers) for role in sorted(half)[1:]}
    admitted = {role for method in METHODS for role in row.allowed(method, public=False)}
    requests = sorted({(method, role) for method in METHODS for role in EVERYONE} - spared)
    return sorted(requests, key=lambda request: request[1] not in admitted)


def fault_in(response, method, allowed):
    if response.status_code >= 500:
        return f"from {getattr(response, 'exc_info', None) and response.exc_info[1]!r}"
    if allowed:
        lacks_head = method == "HEAD" and response.status_code == 405
        return "but should be allowed" if is_refusal(response) and not lacks_head else None
    # OPTIONS may name the methods, and in the API repeat what its public schema says.
    is_api = response.request["PATH_INFO"].startswith("/api/")
    describes_itself = method == "OPTIONS" and (is_api or response.get("Content-Length") == "0")
    if not (is_refusal(response) or describes_itself):
        return "but should be refused"
    return f"yet wrote: {response.writes[0]}" if response.writes else None


def path_of(world, row):
    arguments = {name: argument(world, row.args.get(name, name)) for name in ARGUMENTS[row.route]}
    return reverse(row.route, kwargs=arguments, query=value_of(world, row.query))


def argument(world, source):
    value = source(world) if callable(source) else getattr(world, source)
    return getattr(value, "public_id", None) or getattr(value, "slug", value)


def value_of(world, source):
    return source(world) if callable(source) else source
