"""What every page of the admin shares: addresses on which Django's own would fail."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from players.names import is_storable


class SiteAdmin(admin.ModelAdmin[Any]):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return is_storable(value) and super().lookup_allowed(lookup, value, request)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        try:
            return super().get_object(request, object_id, from_field or None)
        except OverflowError:  # SQLite's, when the key is that of a parent's row.
            return None
