"""What a user says about faces and people. Nothing automatic ever changes it."""

from collections.abc import Collection as Many
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.http import QueryDict

from library.catalog.faces import NO_GUESS, checked_name, find_person, person_called
from library.catalog.models import Collection, Face, Person, Photo
from library.errors import Refusal
from library.people.sorting import refresh_suggestions

Action = Literal["name", "reject", "ungroup", "hide", "show"]
Rejection = Face.rejected.through


@transaction.atomic
def decide(action: Action, face_ids: Many[int], name: str = "") -> Person | None:
    """`name` is who they are, or are not. Naming some of a person's faces anew splits that person."""
    faces = Face.objects.filter(id__among=face_ids)
    if not faces.exists():
        raise Refusal("Select at least one face.")
    person = None
    match action:
        case "name":
            person = person_called(name)
            _reject_present_names(faces)
            Rejection.objects.filter(face__in=faces, person=person).delete()
            _change(faces, person=person, hidden=False, **NO_GUESS)
        case "reject":
            person = named_person(name)
            _reject([(face, person.pk) for face in faces.values_list("id", flat=True)])
            _change(faces.filter(person=person), person=None)
        case "ungroup":
            faces.update(apart=True, group=None)
        case "hide":
            _change(faces, person=None, hidden=True, **NO_GUESS)
        case "show":
            faces.update(hidden=False)
    refresh_suggestions()
    return person


def named_person(name: str) -> Person:
    if person := find_person(name):
        return person
    raise Refusal(f"Nobody is called {checked_name(name)}.")


@transaction.atomic
def edit(person: Person, name: str | None = None, hidden: bool | None = None) -> None:
    if name is not None:
        if (namesake := find_person(name)) and namesake != person:
            raise Refusal(f"There is already a {namesake.name}. Merge the two, or choose another name.")
        person.name = checked_name(name)
    person.hidden = person.hidden if hidden is None else hidden
    person.save()
    _change(person.faces.all())


@transaction.atomic
def merge(person: Person, into: Person) -> None:
    if person == into:
        raise Refusal("Choose someone else to merge with.")
    _change(person.faces.all(), person=into)
    _reject([(face, into.pk) for face in Rejection.objects.filter(person=person).values_list("face", flat=True)])
    Rejection.objects.filter(person=into, face__person=into).delete()
    for collection in Collection.objects.filter(query__contains="person="):
        rules = QueryDict(collection.query, mutable=True)
        if str(person.pk) in (people := rules.getlist("person")):
            rules.setlist("person", [str(into.pk) if id_ == str(person.pk) else id_ for id_ in people])
            Collection.objects.filter(pk=collection.pk).update(query=rules.urlencode())
    person.delete()
    refresh_suggestions()


@transaction.atomic
def forget(person: Person) -> None:
    """The faces stay, without a name."""
    _change(person.faces.all(), person=None)
    person.delete()
    refresh_suggestions()


def _reject_present_names(faces: QuerySet[Face]) -> None:
    _reject(list(faces.exclude(person=None).values_list("id", "person")))


def _reject(pairs: list[tuple[int, int]]) -> None:
    rows = [Rejection(face_id=face, person_id=person) for face, person in pairs]
    Rejection.objects.bulk_create(rows, ignore_conflicts=True)


def _change(faces: QuerySet[Face], **fields: object) -> None:
    Photo.objects.filter(id__in=faces.values("photo")).change()
    if fields:
        faces.update(**fields)
