from django.urls import path

from library.browse import duplicates_views, views

app_name = "browse"
urlpatterns = [
    path("", views.library, name="library"),
    path("listing", views.listing, name="listing"),
    path("duplicates/", duplicates_views.lookalikes, name="duplicates"),
    path("duplicates/search/", duplicates_views.search, name="find-duplicates"),
    path("duplicates/files/", duplicates_views.copies, name="copies"),
]
