"""What a user says about faces and people. Nothing automatic ever changes it, and inside `undoable` it can be undone.

Stored edits name `_settle`, `_withdraw_suggestions` and `_check_name` by their dotted paths.
"""

from collections.abc import Collection as Many
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import QueryDict

from library.catalog import reversible
from library.catalog.faces import NO_GUESS, checked_name, find_person
from library.catalog.models import Collection, Face, Person
from library.catalog.undo import Call, perform, record
from library.errors import Refusal
from library.people import suggesting

Action = Literal["name", "reject", "ungroup", "hide", "show"]
Rejection = Face.rejected.through


def decide(action: Action, face_ids: Many[int], name: str = "") -> Person | None:
    """`name` is who they are, or are not. Naming some of a person's faces anew splits that person."""
    faces, person = Face.objects.filter(id__among=face_ids), None
    if not face_ids:
        raise Refusal("Select at least one face.")
    if not faces.exists():
        raise Refusal(f"There is no face {min(face_ids)}.")
    with _settling(face_ids):
        match action:
            case "name":
                person = find_person(name) or _new_person(name)
                _reject(faces.exclude(person=None).exclude(person=person).values_list("id", "person"))
                reversible.delete(Rejection.objects.filter(face__among=face_ids, person=person))
                _change(faces, person_id=person.pk, hidden=False, group=None)
            case "reject":
                person = named_person(name)
                _reject((face, person.pk) for face in faces.values_list("id", flat=True))
                _change(faces.filter(person=person), person_id=None)
            case "ungroup":
                reversible.update(faces, apart=True, group=None)
            case "hide":
                _change(faces, person_id=None, hidden=True, group=None)
            case "show":
                reversible.update(faces, hidden=False)
    return person


def named_person(name: str) -> Person:
    if person := find_person(name):
        return person
    raise Refusal(f"Nobody is called {checked_name(name)}.")


@transaction.atomic
def edit(person: Person, name: str | None = None, hidden: bool | None = None) -> None:
    row = Person.objects.filter(pk=person.pk)
    if name is not None:
        if (namesake := find_person(name)) and namesake != person:
            raise Refusal(f"There is already a {namesake.name}. Merge the two, or choose another name.")
        _keep_name_free(person)
        reversible.update(row, name=checked_name(name))
        _keep_name_free(person)
        _change(person.faces.all())
    if hidden is not None:
        reversible.update(row, hidden=hidden)


def merge(person: Person, into: Person) -> None:
    if person == into:
        raise Refusal("Choose someone else to merge with.")
    with _settling([]):
        _change(person.faces.all(), person_id=into.pk)
        _reject((face, into.pk) for face in Rejection.objects.filter(person=person).values_list("face", flat=True))
        reversible.delete(Rejection.objects.filter(person=into, face__person=into))
        _replace_in_smart_collections(person, into)
        _remove(person)


def forget(person: Person) -> None:
    """The faces stay, without a name."""
    with _settling([]):
        _change(person.faces.all(), person_id=None)
        _remove(person)


def _change(faces: QuerySet[Face], **fields: object) -> None:
    reversible.touch(set(faces.values_list("photo", flat=True)))
    reversible.update(faces, **fields)


def _reject(faces_and_people: Iterable[tuple[int, int]]) -> None:
    pairs = set(faces_and_people)
    pairs -= set(Rejection.objects.filter(face__among=[face for face, _ in pairs]).values_list("face", "person"))
    reversible.insert([Rejection(face_id=face, person_id=person) for face, person in pairs])


def _replace_in_smart_collections(person: Person, into: Person) -> None:
    queries = {}
    for id_, query in Collection.objects.filter(query__contains="person=").values_list("id", "query"):
        rules = QueryDict(query, mutable=True)
        if str(person.pk) in (people := rules.getlist("person")):
            rules.setlist("person", [str(into.pk) if named == str(person.pk) else named for named in people])
            queries[id_] = rules.urlencode()
    reversible.update_each(Collection, "query", queries)


def _new_person(name: str) -> Person:
    person = Person(name=checked_name(name))
    reversible.insert([person])
    _keep_name_free(person)
    _make_removable(person)
    return person


def _remove(person: Person) -> None:
    _keep_name_free(person)
    _make_removable(person)
    reversible.delete(Person.objects.filter(pk=person.pk))


@contextmanager
def _settling(face_ids: Many[int]) -> Iterator[None]:
    """One transaction, after which the guesses follow. So they do after it is undone, which runs it backwards."""
    settle: Call = (_settle, list(face_ids))
    with transaction.atomic():
        record(settle, settle)
        yield
        perform(settle, settle)


def _settle(face_ids: list[int]) -> None:
    """A guess that goes against a decision is dropped at once, since new suggestions may take a moment."""
    faces = Face.objects.filter(id__among=face_ids)
    faces.filter(Q(person__isnull=False) | Q(hidden=True)).update(**NO_GUESS)
    faces.filter(rejected=F("suggested")).update(suggested=None, likeness=0)
    suggesting.outdate()


def _make_removable(person: Person) -> None:
    """Undo spares a row that others refer to, and a mere suggestion must not count as that."""
    withdraw: Call = (_withdraw_suggestions, person.pk)
    perform(withdraw, withdraw)


def _withdraw_suggestions(person_id: int) -> None:
    Face.objects.filter(suggested=person_id).update(suggested=None, likeness=0)


def _keep_name_free(person: Person) -> None:
    """Undo and redo must not bring back a name that has since been given to someone else."""
    check: Call = (_check_name, person.pk)
    record(check, check)


def _check_name(person_id: int) -> None:
    names = {id_: name.casefold() for id_, name in Person.objects.values_list("id", "name")}
    if names.pop(person_id, None) in names.values():
        raise Refusal("That name is taken.")
