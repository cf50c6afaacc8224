"""What lets a phone install the site, and open a table with no network. Both need HTTPS."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    described = {
        "id": "/",
        "name": "Mahjongsite",
        "description": _("Score every hand your own way."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f2e8",
        "theme_color": "#0f4437",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only what lies under its own path, so it cannot be a static file."""
    return render(request, "games/table/worker.js", content_type="text/javascript")
