from django.urls import URLPattern

app_name = "events-api"
urlpatterns: list[URLPattern] = []
