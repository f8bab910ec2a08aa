"""Stacks: photos of one moment that the grid can show as one."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Count, Q

from library.catalog import reversible
from library.catalog.models import Photo, Stack
from library.errors import Refusal


def _stacks_of(photo_ids: Collection[int]) -> set[int]:
    return set(Stack.objects.filter(photos__id__among=photo_ids).values_list("id", flat=True))


@transaction.atomic
def stack(photo_ids: Sequence[int]) -> None:
    """The first is on top. Any stack that one of them is in comes along whole."""
    old = _stacks_of(photo_ids)
    photos = Photo.objects.filter(Q(id__among=photo_ids) | Q(stack__among=old))
    members = dict.fromkeys(photos.order_by("stack", "stack_position").values_list("id", flat=True))
    if len(members) < 2:
        raise Refusal("Select two or more photos to stack.")
    order = dict.fromkeys(id_ for id_ in photo_ids if id_ in members) | members
    reversible.insert([new := Stack()])
    reversible.update(photos, stack_id=new.pk)
    reversible.update_each(Photo, "stack_position", {id_: place for place, id_ in enumerate(order)})
    reversible.delete(Stack.objects.filter(id__among=old))


def unstack(photo_ids: Collection[int]) -> None:
    """Dissolve the stacks that these photos are in."""
    reversible.delete(Stack.objects.filter(id__among=_stacks_of(photo_ids)))


@transaction.atomic
def take_out(photo_ids: Collection[int]) -> None:
    stacks = Stack.objects.filter(id__among=_stacks_of(photo_ids))
    reversible.update(Photo.objects.filter(id__among=photo_ids), stack_id=None)
    reversible.delete(stacks.annotate(size=Count("photos")).filter(size__lt=2))


def fold(photo_ids: Collection[int], folded: bool) -> None:
    reversible.update(Stack.objects.filter(id__among=_stacks_of(photo_ids)), folded=folded)


def put_on_top(photo_ids: Collection[int]) -> None:
    for stack_id, top in dict(Photo.objects.filter(id__among=photo_ids).values_list("stack", "id")).items():
        if stack_id:
            members = Photo.objects.filter(stack=stack_id).order_by("stack_position").values_list("id", flat=True)
            order = dict.fromkeys([top, *members])
            reversible.update_each(Photo, "stack_position", {id_: place for place, id_ in enumerate(order)})
