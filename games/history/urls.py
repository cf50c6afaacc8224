from django.urls import path

from games.history import views

urlpatterns = [
    path("c/<slug:club>/games/", views.history, name="club_games"),
    path("c/<slug:club>/games/of/<slug:player>/", views.player_games, name="player_games"),
]
