import pytest
from django.urls import reverse

from players.models import Club
from tests.permissions.table import EVERYONE, MEMBERS, METHODS, Row, all_routes, all_rows
from tests.permissions.world import is_refusal, rolled_back

ROUTES = {name: arguments for name, arguments in all_routes() if not name.startswith("admin:")}
ROWS = all_rows()


def test_every_route_is_in_the_table():
    missing = sorted(ROUTES.keys() - {row.route for row in ROWS})
    assert not missing, f"Add rows to tests/permissions/areas/ for: {', '.join(missing)}"


def test_no_two_routes_share_a_name():
    names = [name for name, _arguments in all_routes() if name in ROUTES]
    assert [name for name in ROUTES if names.count(name) > 1] == []


@pytest.mark.django_db
@pytest.mark.parametrize("row", ROWS, ids=str)
def test_who_may_do_what(world, row):
    faults = list(walk(world, row))
    assert not faults, "\n".join(faults)


@pytest.mark.django_db
def test_the_walk_finds_a_row_that_is_wrong_either_way(world):
    faults = "\n".join(walk(world, Row("players:log", GET=MEMBERS - {"organiser"})))
    assert "GET as organiser got 200, but should be refused" in faults
    assert "GET as member got 403, but should be allowed" in faults


def walk(world, row):
    with rolled_back():
        if row.prepare:
            row.prepare(world)
        path, data = row.path or path_of(world, row), value_of(world, row.data)
        for public in (False, True) if ROUTES[row.route] or row.when_public else (False,):
            if public:
                Club.objects.filter(pk=world.club.pk).update(is_public=True)
            for method, role in requests_for(row, public):
                response = world.send(role, method, path, data, row.headers)
                if fault := fault_in(response, method, role in row.allowed(method, public=public)):
                    club = "public club: " if public else ""
                    yield f"{club}{method} as {role} got {response.status_code}, {fault}"


def requests_for(row, public):
    """A public club opens nothing new to its members, nor any method that the route lacks."""
    if public:
        used = [method for method in METHODS if row.allowed(method, public=True)]
        return [(m, role) for m in used if m != "HEAD" for role in sorted(EVERYONE - MEMBERS)]
    # HEAD draws the same page as GET, so one role that may is enough.
    spared = {("HEAD", role) for role in sorted(row.allowed("HEAD", public=False))[1:]}
    return sorted({(method, role) for method in METHODS for role in EVERYONE} - spared)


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
    arguments = {name: argument(world, row.args.get(name, name)) for name in ROUTES[row.route]}
    return reverse(row.route, kwargs=arguments, query=value_of(world, row.query))


def argument(world, source):
    value = source(world) if callable(source) else getattr(world, source)
    return getattr(value, "public_id", None) or getattr(value, "slug", value)


def value_of(world, source):
    return source(world) if callable(source) else source
