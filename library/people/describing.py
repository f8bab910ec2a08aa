"""Background work: giving the faces that analysis found a row and a print."""

import numpy as np
from django.db import transaction
from django.db.models import F, QuerySet

from analysis import faces, rectify
from analysis.arrays import Floats
from library.catalog.faces import NO_GUESS, face_at
from library.catalog.findings import findings_of
from library.catalog.media.decode import UnreadablePicture
from library.catalog.models import Face, Photo
from library.catalog.renditions import Offline
from library.people import identity, portraits
from library.people.models import FaceFeatures, FacePrint
from library.pipeline.work import Work

MOST_FACES = 40  # Of one photo, the largest first.
SMALLEST_FACE = 32  # Pixels high, in the original.


def _pending() -> QuerySet[Photo]:
    due = Photo.objects.filter(analysis=Photo.Analysis.DONE, faces_due=True)
    return due.none() if identity.choice() == identity.OFF else due


def describe_photo(photo_id: int) -> None:
    identity.follow_models()
    photo, describer = _pending().filter(pk=photo_id).first(), identity.describer()
    if photo is None or describer is None:
        return
    unchanged = Photo.objects.filter(pk=photo_id, edition=photo.edition)
    detected = findings_of(photo, [faces.STEP]).get(faces.STEP) or faces.Faces()
    found = [face for face in detected.faces if face.box.h * photo.height >= SMALLEST_FACE][:MOST_FACES]
    prints = []
    if found:
        try:
            image = portraits.picture_showing(photo, [face.box for face in found])
        except Offline:
            unchanged.change(analysis=Photo.Analysis.OFFLINE)
            return
        except UnreadablePicture as error:
            _set_aside(photo_id, str(error))
            return
        rgb = np.asarray(image)
        prints = [
            (face, describer.describe(rectify.rectified(rgb, face)), rectify.is_clear(rgb, face)) for face in found
        ]
    with transaction.atomic():
        still_wanted = identity.spaces().filter(describer=describer.name).update(due=F("due") + 1)
        rows = _store(photo, prints) if still_wanted and unchanged.update(faces_due=False, attempts=0) else []
    for row in rows:
        portraits.store(row, image)


def _store(photo: Photo, prints: list[tuple[faces.Face, Floats, bool]]) -> list[Face]:
    """A face that was there before keeps its row, and with it what the user said."""
    FacePrint.objects.filter(face__photo=photo).delete()
    earlier, rows = list(photo.faces.all()), []
    for face, features, clear in prints:
        if row := face_at(face.box, earlier):
            earlier.remove(row)
        else:
            row = Face.objects.create(photo=photo, **vars(face.box))
        print_ = FacePrint.objects.create(face=row, clear=clear)
        FaceFeatures.objects.create(print=print_, data=features.astype(np.float16).tobytes())
        rows.append(row)
    gone = Face.objects.filter(id__among=[row.pk for row in earlier])
    gone.untouched().delete()
    gone.update(**NO_GUESS)
    return rows


def _set_aside(photo_id: int, cause: str) -> None:
    """It is listed among the problem files, from where it can be tried again."""
    Photo.objects.filter(pk=photo_id).change(analysis=Photo.Analysis.FAILED, problem=f"Describing faces: {cause}")


WORK = Work("Describing faces", pending=_pending, do=describe_photo, give_up=_set_aside, batch_size=12)
