from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from players.models import Club


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """For a proxy or a monitor: can this process read the database?"""
    try:
        Club.objects.exists()
    except Error:
        return HttpResponse("no database", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")
