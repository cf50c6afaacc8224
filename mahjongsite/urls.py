"""Each app chooses its own paths, for pages and for the API alike."""

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularSwaggerSplitView

from mahjongsite import errors
from mahjongsite.health import health
from mahjongsite.schema import SchemaView

APPS_WITH_API = ("players", "rules", "games", "games.events", "stats")

api_docs = SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api_docs.html")

urlpatterns = [
    path("", include("mahjongsite.pages.urls")),
    path("", include("mahjongsite.moving.urls")),
    path("", include("games.history.urls")),
    path("", include("games.imports.urls")),
    path("", include("games.nights.urls")),
    path("language/", require_POST(set_language), name="set_language"),
    path("health/", health),
    path("admin/", admin.site.urls),
    path("api/v1/", require_safe(api_docs), name="api-docs"),
    path("api/v1/schema/", SchemaView.as_view(), name="api-schema"),
    *(path("api/v1/", include(f"{app}.api.urls")) for app in APPS_WITH_API),
    re_path("^api/", errors.unknown_api_route),
    *(path("", include(f"{app}.urls")) for app in APPS_WITH_API),
]

handler400 = errors.bad_request
handler500 = errors.server_error
