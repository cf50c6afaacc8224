from django.urls import URLPattern

app_name = "stats-api"
urlpatterns: list[URLPattern] = []
