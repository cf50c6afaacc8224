from django.urls import path

from games.api import views
from games.history.api import club_games

app_name = "games-api"
urlpatterns = [
    path("clubs/<slug:club>/games/", club_games, name="club_games"),
    path("games/", views.games, name="games"),
    path("games/<str:game>/", views.game, name="game"),
    path("games/<str:game>/deals/", views.deals, name="deals"),
]
