"""Placing the prints in the library's face space, and guessing from there: groups and suggestions."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from analysis import face_groups
from analysis.arrays import Floats, Integers, Mask
from analysis.face_describers import DESCRIBERS
from analysis.subspace import Subspace
from library.catalog.models import Face
from library.people import describing, identity
from library.people.models import FaceFeatures, FacePrint, FaceSpace
from library.pipeline.work import Work

FEWEST_FACES = 12  # To learn a face space from.
TRAINING_FACES, RELEARN_GROWTH, CHUNK = 2000, 1.25, 2000


@dataclass(frozen=True)
class _Placed:
    """The faces that have coordinates, by rising id; 0 stands for null."""

    ids: Integers
    photos: Integers
    people: Integers
    groupable: Mask
    coordinates: Floats
    variances: Floats | None


def _pending() -> QuerySet[FaceSpace]:
    due = identity.spaces().filter(due__gt=0)
    return due.none() if describing.WORK.pending().exists() else due


def sort_faces(space_id: int) -> None:
    row = FaceSpace.objects.filter(pk=space_id)
    for space in row:
        Face.objects.untouched().filter(photo__face_count=0).delete()  # The photo was edited.
        ids = list(FacePrint.objects.order_by("pk").values_list("pk", flat=True))
        if len(ids) >= (FEWEST_FACES if DESCRIBERS[space.describer].components else 1):
            _place(space, ids)
            _group(row)
            refresh_suggestions()
        row.update(due=F("due") - space.due, attempts=0, problem="")


def _place(space: FaceSpace, ids: list[int]) -> None:
    if len(ids) > RELEARN_GROWTH * space.learned_from:
        sample = np.random.default_rng(0).permutation(ids)[:TRAINING_FACES].tolist()
        if learned := DESCRIBERS[space.describer].learn_space(_features(sample)[1]):
            arrays = {name: array.astype(np.float32).tobytes() for name, array in vars(learned).items()}
            with transaction.atomic():
                if not FaceSpace.objects.filter(pk=space.pk).update(learned_from=len(ids), **arrays):
                    return
                FacePrint.objects.update(coordinates=None)
            vars(space).update(arrays)
    subspace = _subspace(space)
    unplaced = list(FacePrint.objects.filter(coordinates=None).values_list("pk", flat=True))
    for start in range(0, len(unplaced), CHUNK):
        found, features = _features(unplaced[start : start + CHUNK])
        coordinates = subspace.project(features) if subspace and found else features
        with transaction.atomic():
            if FaceSpace.objects.filter(pk=space.pk).exists():
                for face, place in zip(found, coordinates.astype(np.float16), strict=True):
                    FacePrint.objects.filter(pk=face).update(coordinates=place.tobytes())


def _features(ids: list[int]) -> tuple[list[int], Floats]:
    rows = dict(FaceFeatures.objects.filter(print__among=ids).values_list("pk", "data"))
    return list(rows), _matrix(list(rows.values()))


def _matrix(rows: list[bytes | memoryview]) -> Floats:
    width = len(rows[0]) // 2 if rows else 0
    return np.frombuffer(b"".join(rows), np.float16).reshape(len(rows), width).astype(np.float32)


def _subspace(space: FaceSpace) -> Subspace | None:
    if space.mean is None or space.axes is None or space.variances is None:
        return None
    mean, axes, variances = (np.frombuffer(data, np.float32) for data in (space.mean, space.axes, space.variances))
    return Subspace(mean, axes.reshape(len(mean), len(variances)), variances)


def _placed() -> _Placed:
    faces = Face.objects.filter(print__coordinates__isnull=False, hidden=False).order_by("id")
    rows = list(faces.values_list("id", "photo", Coalesce("person", 0), "apart", "print__clear", "print__coordinates"))
    ids, photos, people, apart, clear = np.array([row[:-1] for row in rows], np.int64).reshape(-1, 5).T
    stored = identity.spaces().values_list("variances", flat=True).first()
    variances = None if stored is None else np.frombuffer(stored, np.float32)
    return _Placed(ids, photos, people, (clear > apart) & (people == 0), _matrix([row[-1] for row in rows]), variances)


def _group(space: QuerySet[FaceSpace]) -> None:
    placed = _placed()
    if not len(placed.ids):
        return
    comparable = face_groups.for_groups(placed.coordinates[placed.groupable], placed.variances)
    leaders = face_groups.find_groups(comparable, placed.photos[placed.groupable])
    members = defaultdict(list)
    for face, leader in zip(placed.ids[placed.groupable].tolist(), leaders.tolist(), strict=True):
        members[leader].append(face)
    groups = {face: (faces[0],) for faces in members.values() if len(faces) > 1 for face in faces}
    with transaction.atomic():
        if space.exists():
            _guess(Face.objects.unnamed().filter(apart=False), groups, group=None)


@transaction.atomic
def refresh_suggestions() -> None:
    """Call it whenever a user has named or rejected a face."""
    placed, suggestions = _placed(), {}
    if placed.people.any():
        comparable = face_groups.for_suggestions(placed.coordinates, placed.variances)
        best, likeness = face_groups.likest_people(comparable.vectors, placed.people, _ruled_out(placed))
        offered = (likeness > comparable.bar) & (placed.people == 0)
        guesses = np.column_stack([best, np.rint(100 * likeness).astype(int)])[offered]
        suggestions = dict(zip(placed.ids[offered].tolist(), map(tuple, guesses.tolist()), strict=True))
    _guess(Face.objects.unnamed(), suggestions, suggested=None, likeness=0)


def _ruled_out(placed: _Placed) -> Integers:
    """A face is not someone whom it was rejected as, nor someone who is already named in its photo."""
    rejected = Face.rejected.through.objects.values_list("face", "person")
    beside = Face.objects.filter(person=None, photo__faces__person__isnull=False)
    pairs = np.array([*rejected, *beside.values_list("id", "photo__faces__person")], np.int64).reshape(-1, 2)
    pairs = pairs[np.isin(pairs[:, 0], placed.ids)]
    return np.column_stack([np.searchsorted(placed.ids, pairs[:, 0]), pairs[:, 1]])


def _guess(faces: QuerySet[Face], guesses: Mapping[int, tuple[int, ...]], **blank: int | None) -> None:
    """Give `faces` their `guesses`, and the rest the `blank` values of those fields. Only changes are written."""
    guessed = Face.objects.filter(**{f"{next(iter(blank))}__isnull": False})
    before = {row[0]: row[1:] for row in guessed.values_list("id", *blank)}
    changes = defaultdict(list)
    for face in before.keys() | guesses.keys():
        if before.get(face) != guesses.get(face):
            changes[guesses.get(face, tuple(blank.values()))].append(face)
    for values, ids in changes.items():
        faces.filter(id__among=ids).update(**dict(zip(blank, values, strict=True)))


def _give_up(space_id: int, cause: str) -> None:
    FaceSpace.objects.filter(pk=space_id).update(due=0, attempts=0, problem=cause)


WORK = Work("Grouping faces", pending=_pending, do=sort_faces, give_up=_give_up, batch_size=1, takes_long=True)
