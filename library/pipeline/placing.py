"""Which photo a file belongs to: as an edit, a copy, a moved file, half of a RAW + JPEG, or a photo of its own."""

import os
from dataclasses import dataclass
from datetime import timedelta
from pathlib import PurePath

from django.db.models import Min

from library.catalog.media.facts import Metadata
from library.catalog.media.formats import CAMERA_SUFFIXES, RAW_SUFFIXES
from library.catalog.media.sidecars import folded
from library.catalog.models import Counter, File, Member, Origin, Outcome, Photo, Tagging
from library.catalog.models.photos import REVISION
from library.catalog.trash import erase
from library.pipeline.taking_over import add_keywords_and_faces, plain_fields, take_over, unpacked

_SAME_SHOT = timedelta(seconds=2)
_NOTHING = Metadata()


@dataclass(frozen=True)
class Placed:
    photo: Photo
    outcome: Outcome
    remark: str = ""


def place(file: File, earlier: File, said: Metadata) -> Placed:
    """Save `file`, freshly read, as part of a photo. `earlier` is its row as it was. Call it in a transaction."""
    revision = Counter.advance(REVISION)  # Also keeps two workers from both adding the same picture.
    if earlier.photo and earlier.digest == file.digest:
        return _follow(file, earlier, said, earlier.photo)
    if twin := _place_with_twin(file, said):
        placed = twin
    elif earlier.photo and (file.look == earlier.look or not _has_untouched_copy(earlier)):
        return _follow(file, earlier, said, earlier.photo)
    elif gone := _moved_and_retagged(file, said):
        placed = _succeed(file, gone, said, Outcome.UPDATED)
    elif partner := _partner(file, said):
        assert partner.photo
        _join(file, partner.photo)
        take_over(partner.photo, said, _NOTHING, [])
        placed = Placed(partner.photo, Outcome.ADDED, f"one photo with {partner.name}")
    else:
        placed = Placed(_new_photo(file, said, revision), Outcome.ADDED)
        if earlier.photo and said.taken == unpacked(earlier.said).taken:
            _inherit(placed.photo, earlier.photo)
    if earlier.photo and earlier.photo != placed.photo:
        show_best_file(earlier.photo, earlier.look if earlier.photo.main_file_id == file.pk else None)
    return placed


def show_best_file(photo: Photo, shown_look: str | None = None) -> None:
    """Choose the main file: the camera's JPEG before its RAW, and one that is there before one that is not."""
    # A photo may have thousands of copies, of which one of each kind is enough to choose from.
    kinds = File.objects.filter(photo=photo).values("digest", "missing").annotate(first=Min("id"))
    candidates = [photo.main_file_id or 0, *kinds.values_list("first", flat=True)]
    files = list(File.objects.filter(id__among=candidates, photo=photo).order_by("id"))
    rows = Photo.objects.filter(pk=photo.pk)
    if not files:
        rows.change(main_file=None)
        return
    if shown_look is None:
        shown_look = next((file.look for file in files if file.pk == photo.main_file_id), "")
    best = min(files, key=lambda file: (_is_raw(file), file.missing, file.pk != photo.main_file_id))
    size = (best.height, best.width) if photo.rotation % 180 else (best.width, best.height)
    fields = {"main_file": best, "name": best.name, "digest": best.digest}
    if best.digest != photo.digest and best.look != shown_look:
        rows.pixels_changed(**fields, width=size[0], height=size[1])
    elif photo.analysis == Photo.Analysis.OFFLINE:
        rows.reanalyse(**fields)
    else:
        rows.change(**fields)
    photo.refresh_from_db()


def _join(file: File, photo: Photo, shown_look: str | None = None) -> None:
    file.photo = photo
    file.save()
    show_best_file(photo, shown_look)


def _follow(file: File, earlier: File, said: Metadata, photo: Photo) -> Placed:
    """`file` is what has become of `earlier`."""
    before = unpacked(earlier.said)
    _join(file, photo, earlier.look if photo.main_file_id == earlier.pk else None)
    if earlier.sidecars and not file.sidecars:  # What is inside the file is then older news, not newer.
        return Placed(photo, Outcome.PRESENT, "its sidecar is gone, and its marks are kept")
    if kept := take_over(photo, said, before, [before]):
        return Placed(photo, Outcome.UPDATED, f"changed here too, so the library keeps its own {', '.join(kept)}")
    same = file.digest == earlier.digest and said == before
    return Placed(photo, Outcome.PRESENT if same else Outcome.UPDATED)


def _place_with_twin(file: File, said: Metadata) -> Placed | None:
    """If the library knows these very bytes, the file has moved or is a copy."""
    twins = File.objects.filter(digest=file.digest, photo__isnull=False)
    known = list(twins.select_related("folder", "photo")[:20]) if twins.exists() else []
    if gone := next((twin for twin in known if _has_become(twin, file)), None):
        return _succeed(file, gone, said, Outcome.PRESENT)
    # A photo is left with no file while names are swapped or renumbered.
    fileless = Photo.objects.filter(main_file=None, digest=file.digest)
    photo = known[0].photo if known else fileless.first() if fileless.exists() else None
    if photo is None:
        return None
    _join(file, photo)
    take_over(photo, said, unpacked(known[0].said) if known else said, [])
    if (partner := _partner(file, said)) and partner.photo != photo:
        _absorb(partner, file, photo)
    return Placed(photo, Outcome.PRESENT, f"a copy of {known[0].path}" if known else "renamed")


def _moved_and_retagged(file: File, said: Metadata) -> File | None:
    """Photo managers rename a file and write its metadata in one go, which leaves only its pixels to know it by."""
    alike = File.objects.filter(look=file.look, photo__isnull=False).order_by("-missing")
    for id_, folder, name in alike.values_list("id", "folder__path", "name")[:20]:
        if not os.path.exists(f"{folder}/{name}"):  # noqa: PTH110 (never raises)
            gone = File.objects.get(pk=id_)
            return gone if unpacked(gone.said).taken == said.taken else None
    return None


def _succeed(file: File, gone: File, said: Metadata, outcome: Outcome) -> Placed:
    assert gone.photo
    Origin.objects.filter(file=gone).update(file=file)
    File.objects.filter(pk=gone.pk).delete()
    _follow(file, gone, said, gone.photo)
    return Placed(gone.photo, outcome, f"moved from {gone.path}")


def _has_become(twin: File, file: File) -> bool:
    try:
        # On a disk that ignores letter case, a file still answers to its old spelling.
        return twin.path.samefile(file.path) and folded(str(twin.path)) == folded(str(file.path))
    except OSError:
        return True


def _absorb(partner: File, file: File, photo: Photo) -> None:
    """The other half of a pair was read a moment ago, before this half turned out to belong to a known photo."""
    fresh = Photo.objects.filter(pk=partner.photo_id or 0, memberships=None, origins=None, stack=None)
    if file.report and fresh.filter(added__gte=file.report.created).exists():
        assert partner.photo_id
        File.objects.filter(photo=partner.photo_id).update(photo=photo)
        erase([partner.photo_id])
        show_best_file(photo)
        take_over(photo, unpacked(partner.said), _NOTHING, [])


def _has_untouched_copy(earlier: File) -> bool:
    copies = File.objects.filter(photo=earlier.photo, look=earlier.look, state=File.State.READ).exclude(pk=earlier.pk)
    return any(os.path.exists(copy.path) for copy in copies.select_related("folder"))  # noqa: PTH110


def _partner(file: File, said: Metadata) -> File | None:
    """The other half of a RAW + JPEG. Counters come round again, so a shared name is not enough if times differ."""
    for other in File.objects.filter(folder=file.folder_id, stem=file.stem):
        if other.pk == file.pk or other.photo_id is None:
            continue
        suffixes = {PurePath(half.name).suffix.lower() for half in (file, other)}
        taken = unpacked(other.said).taken
        clash = taken and said.taken and abs(taken - said.taken) > _SAME_SHOT
        # A sidecar may have moved the time of one half to another zone.
        zoned = taken and said.taken and (file.sidecars or other.sidecars) and taken.second == said.taken.second
        if suffixes & RAW_SUFFIXES and suffixes <= RAW_SUFFIXES | CAMERA_SUFFIXES and (not clash or zoned):
            return other
    return None


def _new_photo(file: File, said: Metadata, revision: int) -> Photo:
    rotation = said.rotation or 0
    width, height = (file.height, file.width) if rotation % 180 else (file.width, file.height)
    picture = {"name": file.name, "main_file": file, "digest": file.digest, "width": width, "height": height}
    source = file.report.source if file.report and file.report.source != "watch" else "folder"
    file.photo = Photo.objects.create(
        revision=revision, source=source, rotation=rotation, **picture, **plain_fields(said)
    )
    file.save()
    add_keywords_and_faces(file.photo, said, _NOTHING)
    return file.photo


def _inherit(edit: Photo, original: Photo) -> None:
    """One of several copies was edited: it is now another picture, but keeps its marks and its places."""
    marks = {
        name: value for name in ("rating", "flag", "label", "title", "caption") if (value := getattr(original, name))
    }
    Photo.objects.filter(pk=edit.pk).change(**marks)
    taggings = [Tagging(photo=edit, keyword_id=row.keyword_id) for row in original.taggings.all()]
    Tagging.objects.bulk_create(taggings, ignore_conflicts=True)
    places = original.memberships.values("collection_id", "position")
    Member.objects.bulk_create(Member(photo=edit, **place) for place in places)


def _is_raw(file: File) -> bool:
    return PurePath(file.name).suffix.lower() in RAW_SUFFIXES
