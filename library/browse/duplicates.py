"""What the Duplicates page reviews: photos that look alike, and files that are the same."""

from collections import defaultdict

import numpy as np
from django.db.models import Count

from analysis.arrays import Integers
from library.browse.models import Lookalike
from library.catalog import keywords, reversible, trash
from library.catalog.models import File, Keyword, Photo
from library.search.column_kinds import read_integers
from library.search.column_store import current_columns


def groups_to_review() -> list[Integers]:
    """The ids of each group, newest first. One is settled once it is dismissed, stacked, or down to one photo."""
    photos, groups = read_integers(Lookalike.objects.filter(dismissed=False), "photo", "group")
    with current_columns() as columns:
        order = np.argsort(groups, kind="stable")
        order = order[columns.present()[photos[order]]]
        photos, groups = photos[order], groups[order]
        places = np.where(columns["stack"][photos] > 0, -columns["stack"][photos], photos)
    if not len(photos):
        return []
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    unsettled = np.minimum.reduceat(places, starts) != np.maximum.reduceat(places, starts)
    ends = np.append(starts[1:], len(photos))
    return [photos[start:end] for start, end in zip(starts[unsettled], ends[unsettled], strict=True)]


def best_first(groups: list[Integers]) -> list[list[Photo]]:
    """By flag, stars, pixels and file size."""
    rows = Photo.objects.filter(id__among=[id_ for group in groups for id_ in group]).select_related("main_file")
    photos = {photo.pk: photo for photo in rows}

    def merit(photo: Photo) -> tuple[int, ...]:
        return photo.flag, photo.rating or 0, photo.width * photo.height, photo.main_file.size if photo.main_file else 0

    return [sorted(filter(None, map(photos.get, group.tolist())), key=merit, reverse=True) for group in groups]


def settle(keep: list[int], discard: list[int]) -> None:
    """The first that is kept gains the keywords of those that go to the trash."""
    discard = list(set(discard) - set(keep))
    for keyword in Keyword.objects.filter(taggings__photo__among=discard).distinct():
        keywords.tag(keep[:1], keyword)
    trash.move_to_trash(discard)
    reversible.update(Lookalike.objects.filter(photo__among=keep), dismissed=True)


def identical_files(start: int, count: int) -> tuple[list[list[File]], bool]:
    """A page of the sets of files with the same bytes, and whether there are more."""
    digests = File.objects.filter(digest__gt="").values("digest").annotate(copies=Count("*")).filter(copies__gt=1)
    page = list(digests.order_by("digest").values_list("digest", flat=True)[start : start + count + 1])
    found = defaultdict(list)
    files = File.objects.filter(digest__in=page[:count], photo__isnull=False, missing=False).select_related(
        "folder", "photo"
    )
    for file in files.order_by("digest", "id"):
        found[file.digest].append(file)
    return [copies for copies in found.values() if len(copies) > 1], len(page) > count
