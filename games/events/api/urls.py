from django.urls import path

from games.events.api import views

app_name = "events-api"
urlpatterns = [
    path("events/", views.events, name="events"),
    path("events/<event>/", views.event, name="event"),
    path("events/<event>/entries/", views.entries, name="entries"),
    path("events/<event>/sessions/", views.sessions, name="sessions"),
    path("events/<event>/sessions/<int:session>/", views.session, name="session"),
    path("events/<event>/standings/", views.standings, name="standings"),
]
