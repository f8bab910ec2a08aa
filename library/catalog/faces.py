"""Names that other programs gave to faces."""

from collections.abc import Iterable

from library.catalog.media.metadata import NamedFace
from library.catalog.models import Face, Person, Photo


def take_over_names(photo: Photo, named: Iterable[NamedFace]) -> None:
    for face in named:
        person = Person.objects.filter(name=face.name).first() or Person.objects.create(name=face.name)
        Face.objects.get_or_create(photo=photo, person=person, defaults=vars(face.box))
