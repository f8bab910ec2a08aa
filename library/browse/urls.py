from django.urls import path

from library.browse import views

app_name = "browse"
urlpatterns = [
    path("", views.library, name="library"),
    path("listing", views.listing, name="listing"),
]
