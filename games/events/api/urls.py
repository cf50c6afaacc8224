from django.urls import path

from games.events.api import views

app_name = "events-api"
urlpatterns = [
    path("events/", views.events, name="events"),
    path("events/<str:event>/", views.event, name="event"),
    path("events/<str:event>/entries/", views.entries, name="entries"),
    path("events/<str:event>/sessions/", views.sessions, name="sessions"),
    path("events/<str:event>/sessions/<int:session>/", views.session, name="session"),
    path("events/<str:event>/standings/", views.standings, name="standings"),
]
