from django.urls import include, path

from games.nights import views

night_pages = [
    path("", views.night, name="night"),
    path("scores/", views.scores, name="scores"),
    path("news/", views.news, name="news"),
    path("tables/<slug:table>/", views.table, name="table"),
    path("tables/<slug:table>/start/", views.start, name="start"),
]

app_name = "nights"
urlpatterns = [path("c/<slug:club>/tonight/", include(night_pages))]
