from django.urls import include, path

from stats.api import views

club_routes = [
    path("standings/", views.standings, name="standings"),
    path("records/", views.records, name="records"),
    path("players/<slug:player>/statistics/", views.player, name="player"),
    path("players/<slug:player>/statistics/games/", views.games, name="games"),
    path("players/<slug:player>/statistics/head-to-head/", views.rivals, name="rivals"),
]

app_name = "stats-api"
urlpatterns = [path("clubs/<slug:club>/", include(club_routes))]
