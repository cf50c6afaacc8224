from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from players.access import actor_of
from players.jobs import jobs_visible_to
from players.models import Job


@require_safe
@never_cache
def job(request: HttpRequest, job: str) -> HttpResponse:
    """A job's progress: a page, or the fragment that polls until it is finished."""
    found = get_object_or_404(jobs_visible_to(actor_of(request)), public_id=job)
    if not request.headers.get("HX-Request"):
        return render(request, "players/job.html", {"job": found})
    if found.state == Job.State.DONE and found.next_url:
        return HttpResponseClientRedirect(found.next_url)
    return render(request, "players/parts/job.html", {"job": found})
