from django.urls import path

from library.catalog import views
from library.catalog.renditions import LONG_SIDES

app_name = "catalog"
urlpatterns = [
    *(path(f"photos/<int:photo_id>/{size}.jpg", views.photo_rendition, {"size": size}, size) for size in LONG_SIDES),
    path("photos/<int:photo_id>/overlay.svg", views.photo_overlay, name="overlay"),
]
