"""Filling collections."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max

from library.catalog.models import Collection, Member


@transaction.atomic
def add_photos(collection: Collection, photo_ids: Iterable[int]) -> None:
    """Append photos in the order given; those that are there already keep their place."""
    last = collection.members.aggregate(last=Max("position"))["last"] or 0
    members = [Member(collection=collection, photo_id=id_, position=at) for at, id_ in enumerate(photo_ids, last + 1)]
    Member.objects.bulk_create(members, ignore_conflicts=True)
