from django.urls import path

from games.trials import views

app_name = "trials"
urlpatterns = [
    path("c/<slug:club>/rules/<slug:house_rules>/try/", views.start, name="start"),
    path("c/<slug:club>/trials/<slug:trial>/", views.trial, name="trial"),
]
