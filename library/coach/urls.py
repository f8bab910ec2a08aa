from django.urls import path

from library.coach import views

app_name = "coach"
urlpatterns = [path("coach/", views.page, name="page")]
