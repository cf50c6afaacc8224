from django.urls import path

from games.history import views

app_name = "history"
urlpatterns = [
    path("c/<slug:club>/games/", views.history, name="games"),
    path("c/<slug:club>/games/of/<slug:player>/", views.player_games, name="player"),
]
