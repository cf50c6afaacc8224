from django.urls import URLPattern

app_name = "games-api"
urlpatterns: list[URLPattern] = []
