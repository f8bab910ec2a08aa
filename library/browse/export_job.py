"""Exporting photos into a ZIP archive, in the background."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

from library.catalog.exporting import Metadata, render_jpeg
from library.catalog.media.decode import UnreadablePicture
from library.catalog.models import File, Photo
from library.catalog.renditions import Offline
from library.errors import Refusal
from library.files import replacing
from library.pipeline.jobs import Progress

ARCHIVE, FAILURES = "photos.zip", "not exported.txt"
_UNSAFE_IN_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


class _Names:
    """Names that are distinct whatever their letter case. The files of one photo keep a stem in common."""

    def __init__(self) -> None:
        self._taken = {FAILURES}
        self._last_number: dict[str, int] = {}

    def claim(self, names: list[str]) -> list[str]:
        paths = [PurePath(_UNSAFE_IN_A_NAME.sub("_", name)) for name in names]
        number = self._last_number.get(names[0].casefold(), 0)
        while True:
            number += 1
            wanted = [f"{path.stem}-{number}{path.suffix}" if number > 1 else path.name for path in paths]
            if self._taken.isdisjoint(name.casefold() for name in wanted):
                self._last_number[names[0].casefold()] = number
                self._taken.update(name.casefold() for name in wanted)
                return wanted


def export_photos(
    progress: Progress, ids: list[int], format: str, long_side: int | None, quality: int, metadata: Metadata
) -> dict[str, Any]:
    """A photo that cannot be exported is listed in the archive with its cause, and the rest go on."""
    names, failures = _Names(), []
    with replacing(progress.folder / ARCHIVE) as draft, zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
        for done, photo_id in enumerate(ids):
            progress.report(done, len(ids))
            photo = Photo.objects.filter(pk=photo_id).first()
            try:
                if photo is None:
                    raise Refusal("It is not in the library.")
                if format == "originals":
                    for path, name in _originals(photo, names):
                        archive.write(path, name)
                else:
                    jpeg = render_jpeg(photo, long_side, metadata, quality=quality)
                    archive.writestr(names.claim([f"{PurePath(photo.name).stem}.jpg"])[0], jpeg)
            except (Refusal, UnreadablePicture, FileNotFoundError, PermissionError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                failures.append(f"{photo.name if photo else photo_id}: {cause}")
        if len(failures) == len(ids):
            raise Refusal(f"No photo could be exported. {failures[0]}")
        if failures:
            archive.writestr(FAILURES, "\n".join(failures))
    progress.report(len(ids), len(ids))
    if failures:
        progress.job.problem = f"{len(failures):,} could not be exported. “{FAILURES}” in the archive says why."
        progress.job.save(update_fields=["problem"])
    return {"download": ARCHIVE, "exported": len(ids) - len(failures), "failed": len(failures)}


def _originals(photo: Photo, names: _Names) -> Iterator[tuple[Path, str]]:
    """Each different file once: both of a RAW and JPEG pair, but one of two copies."""
    files = File.objects.filter(photo=photo).select_related("folder").order_by("-id")
    distinct = {file.digest: file.path for file in files if file.path.is_file()}
    if not distinct:
        raise Offline("Its file is offline.")
    paths = list(distinct.values())
    if len({path.name.casefold() for path in paths}) == len(paths):
        return zip(paths, names.claim([path.name for path in paths]), strict=True)
    return ((path, names.claim([path.name])[0]) for path in paths)
