from django.urls import path

from games.api import views

app_name = "games-api"
urlpatterns = [
    path("games/", views.games, name="games"),
    path("games/<str:game>/", views.game, name="game"),
    path("games/<str:game>/deals/", views.deals, name="deals"),
]
