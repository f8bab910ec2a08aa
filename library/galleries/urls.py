from django.urls import path

from library.galleries import views, visiting
from library.galleries.pictures import LONG_SIDES

app_name = "galleries"
_PREVIEW, _LINK = "galleries/<int:gallery_id>/preview/", "s/<slug:token>/"
urlpatterns = [
    path("galleries/", views.index, name="index"),
    path("galleries/of/<int:photo_id>/", views.of_photo, name="of-photo"),
    path("galleries/<int:gallery_id>/", views.editor, name="editor"),
    path(_PREVIEW, views.preview, name="preview"),
    path(f"{_PREVIEW}<int:photo_id>/overlay.svg", views.overlay),
    *(path(f"{_PREVIEW}<int:photo_id>/{size}.jpg", views.picture, {"size": size}) for size in LONG_SIDES),
    path(_LINK, visiting.page),
    path(f"{_LINK}name", visiting.name),
    path(f"{_LINK}<int:photo_id>/pick", visiting.pick),
    path(f"{_LINK}<int:photo_id>/comment", visiting.comment),
    path(f"{_LINK}<int:photo_id>/overlay.svg", visiting.overlay),
    *(path(f"{_LINK}<int:photo_id>/{size}.jpg", visiting.picture, {"size": size}) for size in LONG_SIDES),
]
