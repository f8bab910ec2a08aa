"""Finding the photo that a user names on the command line."""

import os
from pathlib import Path

from library.catalog.models import Photo
from library.errors import Refusal


def find_photo(name: str) -> Photo | None:
    """By the path of one of its files, or else by its id."""
    photos = Photo.objects.present()
    given = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on a name such as "~draft.jpg")
    for path in dict.fromkeys([given.parent.resolve() / given.name, given.resolve()]):
        if photo := photos.filter(files__folder__path=str(path.parent), files__name=path.name).first():
            return photo
    return photos.filter(id=int(name)).first() if name.isdecimal() and not given.exists() else None


def named_photo(name: str) -> Photo:
    if photo := find_photo(name):
        return photo
    raise Refusal(f"{name} is not in the library. Give the path or the id of an imported photo.")
