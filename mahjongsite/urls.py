"""Each app chooses its own paths, for pages and for the API alike."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

APPS = ("players", "rules", "games", "games.events", "games.imports", "stats")

urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html"), name="home"),
    path("admin/", admin.site.urls),
    *(path("api/v1/", include(f"{app}.api.urls")) for app in APPS),
    *(path("", include(f"{app}.urls")) for app in APPS),
]
