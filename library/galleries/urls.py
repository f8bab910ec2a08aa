from django.urls import path, register_converter
from django.urls.converters import IntConverter

from library.galleries import views, visiting
from library.galleries.pictures import LONG_SIDES


class IdConverter(IntConverter):
    regex = "[0-9]{1,9}"  # A lookup through a relation would hand any longer number to the database, which overflows.


register_converter(IdConverter, "id")

app_name = "galleries"
_PREVIEW, _LINK = "galleries/<id:gallery_id>/preview/", "s/<slug:token>/"
urlpatterns = [
    path("galleries/", views.index, name="index"),
    path("galleries/of/<id:photo_id>/", views.of_photo, name="of-photo"),
    path("galleries/<id:gallery_id>/", views.editor, name="editor"),
    path(_PREVIEW, views.preview, name="preview"),
    path(f"{_PREVIEW}<id:photo_id>/overlay.svg", views.overlay),
    *(path(f"{_PREVIEW}<id:photo_id>/{size}.jpg", views.picture, {"size": size}) for size in LONG_SIDES),
    path(_LINK, visiting.page),
    path(f"{_LINK}name", visiting.name),
    path(f"{_LINK}<id:photo_id>/pick", visiting.pick),
    path(f"{_LINK}<id:photo_id>/comment", visiting.comment),
    path(f"{_LINK}<id:photo_id>/overlay.svg", visiting.overlay),
    *(path(f"{_LINK}<id:photo_id>/{size}.jpg", visiting.picture, {"size": size}) for size in LONG_SIDES),
]
