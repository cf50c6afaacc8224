"""A page that holds every shared component, served beside the site's own."""

from pathlib import Path

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from mahjongsite import urls
from players.errors import Conflict
from players.qr import qr_svg

WINDS = [(wind, wind) for wind in ("East", "South", "West", "North")]
SUITS = [f"{rank}{suit}" for suit in "mps" for rank in range(10)]
TILES = [*SUITS, *(f"{n}z" for n in range(1, 8)), *(f"{n}f" for n in range(1, 9)), "1j"]


class SampleForm(forms.Form):
    name = forms.CharField(help_text="As the others know you.")
    points = forms.IntegerField()
    round = forms.ChoiceField(choices=WINDS)
    seat = forms.ChoiceField(choices=WINDS, widget=forms.RadioSelect)
    ready = forms.MultipleChoiceField(choices=WINDS, widget=forms.CheckboxSelectMultiple)
    last_tile = forms.BooleanField(required=False, help_text="The wall was empty.")
    sheet = forms.FileField(required=False)
    note = forms.CharField(widget=forms.Textarea, required=False)


def components(request):
    messages.success(request, "The deal is saved.")
    source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    context = {
        "form": SampleForm(
            {"points": "25000", "round": "East", "seat": "South", "ready": ["West"]}
        ),
        "page": Paginator(range(30), 10).page(2),
        "qr": qr_svg("http://hall.test/", label="Join"),
        "tiles": TILES,
        "sizes": ["large", "small"],
        "names": ["Ann", "Bo", "Chen", "Dara"],
    }
    return HttpResponse(engines["django"].from_string(source).render(context, request))


def refuse(request):
    raise Conflict("taken", "Somebody <else> was first.")


urlpatterns = [
    path("components/", components),
    path("components/accept/", lambda request: HttpResponse("Accepted")),
    path("components/refuse/", refuse),
    *urls.urlpatterns,
]
