from django.urls import path

from mahjongsite.pages import first_run

urlpatterns = [
    path("first-run/<slug:token>/", first_run.first_run, name="first_run"),
]
