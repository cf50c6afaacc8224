from django.urls import path

from rules.api import views

app_name = "rules-api"
urlpatterns = [
    path("score/", views.score, name="score"),
    path("replay/", views.replay, name="replay"),
    path("profiles/", views.profiles, name="profiles"),
    path("profiles/<str:name>/", views.profile, name="profile"),
]
