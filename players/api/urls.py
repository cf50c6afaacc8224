from django.urls import path

from players.api import views

app_name = "players-api"
urlpatterns = [
    path("clubs/", views.clubs, name="clubs"),
    path("clubs/<slug:club>/", views.club, name="club"),
    path("clubs/<slug:club>/seasons/", views.seasons, name="seasons"),
    path("clubs/<slug:club>/players/", views.players, name="players"),
    path("clubs/<slug:club>/players/<slug:player>/", views.player, name="player"),
]
