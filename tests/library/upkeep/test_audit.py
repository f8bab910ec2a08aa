import os
import shutil

import pytest

from library.catalog import renditions
from library.catalog.models import Photo, StepResult
from library.files import DRAFT_PREFIX
from library.pipeline.running import work_here
from library.upkeep import tidying
from library.upkeep.audit import audit
from tests.cast import ball, import_pictures, seascape


@pytest.fixture
def photo(db, tmp_path):
    return import_pictures(tmp_path, {"sea.jpg": seascape(), "ball.jpg": ball()})["sea.jpg"]


def kinds():
    return [fault.kind for fault in audit(checksums=True)]


def repair():
    for fault in audit(checksums=False):
        fault.mend()
    work_here()


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-500])


MENDABLE = {
    "no caches": ("cache", lambda photo: shutil.rmtree(renditions.cache_folder())),
    "half a thumbnail": ("cache", lambda photo: cut_short(renditions.cached_path(photo, "thumbnail"))),
    "a lost result": ("analysis", lambda photo: photo.results.filter(step="faces").delete()),
    "a garbled result": ("analysis", lambda photo: photo.results.filter(step="layout").update(data=b"garbled")),
    "an edited file": ("file", lambda photo: seascape(0.2).save(renditions.original_path(photo))),
}


@pytest.mark.parametrize("case", MENDABLE)
def test_what_can_be_rebuilt_is_found_and_mended_and_marks_stay(photo, case):
    kind, harm = MENDABLE[case]
    Photo.objects.filter(pk=photo.pk).change(rating=4)
    results = StepResult.objects.count()
    assert kinds() == []

    harm(photo)
    assert set(kinds()) == {kind}
    repair()

    assert kinds() == []
    assert (Photo.objects.get(pk=photo.pk).rating, StepResult.objects.count()) == (4, results)


def test_a_flipped_bit_is_found_by_its_checksum(photo):
    path = renditions.original_path(photo)
    status, content = path.stat(), bytearray(path.read_bytes())
    content[2000] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    (fault,) = audit(checksums=True)

    assert (fault.subject, fault.mend) == (str(path), None)
    assert list(audit(checksums=False)) == []


def test_a_missing_file_is_named(photo, tmp_path):
    (tmp_path / "sea.jpg").unlink()

    assert [(fault.subject, fault.mend) for fault in audit(checksums=True)] == [(str(tmp_path / "sea.jpg"), None)]


def test_tidying_keeps_thumbnails_and_the_previews_in_use(photo, monkeypatch):
    older, newer = (renditions.rendition(each, "preview") for each in Photo.objects.all())
    abandoned = older.with_name(f"{DRAFT_PREFIX}1.tmp")
    abandoned.touch()
    for path in (older, abandoned):
        os.utime(path, (0, 0))
    monkeypatch.setitem(tidying.MAX_BYTES, "preview", newer.stat().st_size)

    tidying.tidy_cache()

    assert [path.exists() for path in (older, abandoned, newer)] == [False, False, True]
    assert kinds() == []
