from django.urls import URLPattern

app_name = "rules-api"
urlpatterns: list[URLPattern] = []
