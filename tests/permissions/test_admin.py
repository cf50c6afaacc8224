"""Django's admin, by pattern: curators reach the rules, the administrator all, others nothing."""

import pytest
from django.contrib import admin
from django.urls import NoReverseMatch, reverse

from tests.permissions.table import ADMINISTRATOR, CURATORS, EVERYONE, all_routes
from tests.permissions.world import is_refusal

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def admin_paths():
    for name, arguments in all_routes():
        if name.startswith("admin:") and name not in ("admin:login", "admin:logout"):
            values = {each: "players" if each == "app_label" else "1" for each in arguments}
            try:
                yield reverse(name, kwargs=values)
            except NoReverseMatch:  # Django's unnamed redirects, behind the same guard.
                continue


@pytest.mark.sqlite_only
def test_the_admin_is_closed_to_all_but_curators_and_the_administrator(world):
    paths = [*admin_paths(), "/admin/anything/"]
    assert "/admin/players/user/1/change/" in paths
    for role in sorted(EVERYONE - CURATORS):
        for path in paths:
            for method in ("GET", "POST"):
                response = world.send(role, method, path)
                assert is_refusal(response), (role, method, path)
                assert not response.writes


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model._meta.label)
def test_a_curator_reaches_only_the_rules(world, model):
    options = model._meta
    allowed = CURATORS if options.app_label == "rules" else ADMINISTRATOR
    path = reverse(f"admin:{options.app_label}_{options.model_name}_changelist")
    for role in sorted(CURATORS):
        assert world.send(role, "GET", path).status_code == (200 if role in allowed else 403)


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model._meta.label)
def test_an_odd_address_fails_no_page(world, model):
    listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
    assert world.send("administrator", "GET", f"{listing}?id__contains=%00").status_code == 400
    for page in ("1/change/?_to_field=", f"{10**30}/change/", f"{10**30}/history/"):
        assert world.send("administrator", "GET", listing + page).status_code < 500


def test_the_admin_signs_in_through_the_throttled_page(world):
    response = world.send("visitor", "POST", "/admin/login/", {"username": "a", "password": "b"})
    assert response["Location"] == "/account/sign-in/?next=/admin/"
    assert world.send("member", "GET", "/admin/login/").status_code == 403


def test_the_admin_does_not_open_a_clubs_roster_to_the_administrator(world):
    page = world.send("administrator", "GET", "/admin/players/player/")
    assert world.own_player.name not in page.text
