from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from library.accounts.access import allow
from library.accounts.models import Role
from library.catalog.models import Photo


def pictured(ids: Iterable[int]) -> dict[int, Photo]:
    """Those that are still in the library, with what it takes to show them."""
    photos = Photo.objects.present().filter(id__among=list(ids))
    return {photo.pk: photo for photo in photos.only("name", "title", "digest", "rotation", "width", "height")}


@allow(Role.VIEWER)
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "studies/index.html")
