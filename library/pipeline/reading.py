"""From a file's row to a photo with metadata and a thumbnail."""

import hashlib

from django.db import transaction

from library.catalog import renditions
from library.catalog.faces import take_over_names
from library.catalog.keywords import keyword_at, tag
from library.catalog.media.decode import UnreadablePicture, decode
from library.catalog.media.metadata import read_metadata
from library.catalog.models import Counter, File, Photo
from library.catalog.models.photos import REVISION
from library.pipeline.work import Work


def read_file(file_id: int) -> None:
    file = WORK.pending().select_related("folder").filter(pk=file_id).first()
    if file is None:
        return
    try:
        decoded = decode(file.path, renditions.LONG_SIDES["thumbnail"])
    except UnreadablePicture as error:
        _set_aside(file_id, str(error))
        return
    with file.path.open("rb") as content:
        file.digest = hashlib.file_digest(content, "sha256").hexdigest()
    metadata = read_metadata(file.path)
    columns = {field.name for field in Photo._meta.concrete_fields}
    said = {name: value for name, value in vars(metadata).items() if name in columns and value is not None}
    photo = Photo(
        name=file.name, main_file=file, digest=file.digest, width=decoded.width, height=decoded.height, **said
    )
    renditions.store(photo, "thumbnail", decoded.image)
    with transaction.atomic():
        photo.revision = Counter.advance(REVISION)  # Also keeps two workers from both adding the same picture.
        if twin := Photo.objects.filter(files__digest=file.digest).first():
            photo = twin
        else:
            photo.save()
            for path in metadata.keywords:
                tag([photo.pk], keyword_at(path))
            take_over_names(photo, metadata.faces)
        File.objects.filter(pk=file_id).update(photo=photo, digest=file.digest, state=File.State.READ)


def _set_aside(file_id: int, cause: str) -> None:
    File.objects.filter(pk=file_id).update(state=File.State.FAILED, problem=cause)


WORK = Work(
    "Reading files",
    pending=lambda: File.objects.filter(state=File.State.UNREAD).order_by("id"),
    do=read_file,
    give_up=_set_aside,
    batch_size=32,
)
