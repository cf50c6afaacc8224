from django.urls import path

from games.pages import starting

urlpatterns = [path("new/", starting.new, name="new")]
