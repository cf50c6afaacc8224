"""The administrator's view of the records. It only reads: each write has a rule, and a page."""

from importlib import import_module
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from players.access import actor_of, clubs_of, require_curator
from players.admin_base import SiteAdmin
from players.models import Change, Club, Job, Player, Role, User

import_module("django.contrib.auth.admin")  # It registers groups, which this site does not use.
admin.site.unregister(Group)


def sign_in(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    """Stands in for the admin's own form, which is not throttled."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    require_curator(actor_of(request))
    return redirect("admin:index")


def change_password(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    return redirect("players:change_password")


admin.site.login = sign_in  # type: ignore[method-assign]
admin.site.password_change = change_password  # type: ignore[method-assign,assignment]


class ReadOnlyAdmin(SiteAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ClubRecordAdmin(ReadOnlyAdmin):
    """A club's records are its organisers', here as on the pages."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        organised = clubs_of(actor_of(request), Role.ORGANISER)
        return rows.filter(club=None) | rows.filter(club__in=organised)


@admin.register(User)
class UserAdmin(ReadOnlyAdmin):
    fields = list_display = ("username", "email", "is_curator", "is_superuser", "last_login")
    list_filter = ["is_curator", "is_superuser"]
    search_fields = ["username_key", "email"]


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    fields = list_display = ("name", "slug", "time_zone", "is_public", "created_at")
    search_fields = ["search_key", "slug"]


@admin.register(Player)
class PlayerAdmin(ClubRecordAdmin):
    list_display = ["name", "club", "user", "is_retired", "merged_into"]
    list_select_related = ["club", "user", "merged_into"]
    search_fields = ["search_key"]


@admin.register(Change)
class ChangeAdmin(ClubRecordAdmin):
    list_display = ["created_at", "club", "user", "action", "is_consumed"]
    list_select_related = ["club", "user"]
    list_filter = ["is_consumed"]


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    fields = list_display = ("kind", "club", "state", "done", "total", "attempts", "created_at")
    list_select_related = ["club"]
    list_filter = ["state"]
