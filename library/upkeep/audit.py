"""Small checks that together audit a library. Each only looks; a fault says how it is mended, if it can be."""

import hashlib
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from django.db import connections
from django.db.models import Model, QuerySet
from PIL import Image

from analysis.steps import STEPS
from library.catalog import renditions
from library.catalog.media.decode import UnreadablePicture
from library.catalog.models import File, Photo, StepResult
from library.pipeline.analysing import recipe
from library.search import indexing
from library.upkeep.databases import damage

PAGE = 500


@dataclass(frozen=True)
class Fault:
    kind: str
    subject: str
    problem: str
    mend: Callable[[], object] | None = None


def audit(*, checksums: bool, tick: Callable[[], object] = lambda: None) -> Iterator[Fault]:
    """`tick` is called once for each photo."""
    if faults := damage(connections["default"]):
        yield from (Fault("database", "The database", f"{fault} Restore a backup.") for fault in faults)
        return
    for photos in _pages(Photo.objects.all()):
        files = File.objects.filter(photo__in=photos, photo__trashed=None, state=File.State.READ)
        for file in files.select_related("folder"):
            yield from _file(file, checksums)
        yield from _results(photos)
        for photo in photos:
            yield from _thumbnail(photo)
            tick()
    for problem in indexing.audit(repair=False):
        yield Fault("index", "The composition index", problem, partial(indexing.audit, repair=True))


def _pages(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """No cursor stays open, so rows can be mended on the way."""
    page: list[Model] = []
    while page := list(rows.filter(pk__gt=page[-1].pk if page else 0).order_by("pk")[:PAGE]):
        yield page


def _file(file: File, checksums: bool) -> Iterator[Fault]:
    fault = partial(Fault, "file", str(file.path))
    try:
        status = file.path.stat()
        if (status.st_size, status.st_mtime_ns) != (file.size, file.modified_ns):
            read_again = partial(File.objects.filter(pk=file.pk).update, state=File.State.CHANGED)
            yield fault("It has changed since it was read.", read_again)
        elif checksums:
            with file.path.open("rb") as content:
                if hashlib.file_digest(content, "sha256").hexdigest() != file.digest:
                    yield fault("Its content has changed, though its date has not: the disk may be failing.")
    except FileNotFoundError:
        yield fault("It is missing. If it has moved, import its new folder; its marks are kept.")
    except OSError as error:
        yield fault(f"It cannot be read: {error.strerror}.")


def _results(photos: list[Photo]) -> Iterator[Fault]:
    rows = StepResult.objects.filter(photo__in=photos).values_list("photo", "step", "stamp", "data")
    stored = {(photo_id, step): (stamp, bytes(data)) for photo_id, step, stamp, data in rows}
    current = recipe()
    for photo in photos:
        broken = []
        for step in STEPS:
            if found := stored.get((photo.pk, step.name)):
                try:
                    step.unpack(found[1])
                except (zlib.error, msgspec.DecodeError):
                    if found[0] == step.stamp:  # An older version's shape is no damage.
                        broken.append(step.name)
            elif photo.analysis == Photo.Analysis.DONE and photo.recipe == current:
                broken.append(step.name)
        if broken:
            problem = f"Its analysis is missing or damaged: {', '.join(broken)}."
            yield Fault("analysis", _named(photo), problem, partial(_analyse_again, photo, broken))


def _analyse_again(photo: Photo, steps: list[str]) -> None:
    StepResult.objects.filter(photo=photo, step__in=steps).delete()
    Photo.objects.filter(pk=photo.pk).reanalyse()


def _thumbnail(photo: Photo) -> Iterator[Fault]:
    path = renditions.cached_path(photo, "thumbnail")
    try:
        with Image.open(path) as image:
            image.draft("L", (1, 1))
            image.load()
    except OSError:
        yield Fault("cache", _named(photo), "Its thumbnail is missing or damaged.", partial(_render_again, photo))


def _render_again(photo: Photo) -> None:
    for size in renditions.LONG_SIDES:
        renditions.cached_path(photo, size).unlink(missing_ok=True)
    with suppress(renditions.Offline, UnreadablePicture):  # The check of its file says so.
        renditions.rendition(photo, "thumbnail")


def _named(photo: Photo) -> str:
    return f"Photo {photo.pk} ({photo.name})"
