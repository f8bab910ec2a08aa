from django.urls import path

from library.compose import views

app_name = "compose"
urlpatterns = [
    path("similar/", views.similar, name="similar"),
    path("sketch/", views.sketch, name="sketch"),
    path("compositions/", views.compositions, name="compositions"),
]
