"""Keeps the cache from growing without end."""

import time
from contextlib import suppress
from pathlib import Path

from library.catalog.renditions import cache_folder
from library.files import DRAFT_PREFIX

# Thumbnails are never discarded: they are all there is to see of an unplugged drive.
MAX_BYTES = {"preview": 8 * 2**30, "full": 2 * 2**30}
ABANDONED_SECONDS = 24 * 3600


def tidy_cache() -> None:
    """Discard the large renditions that were used least recently, and what a killed process left half written."""
    for size, room in MAX_BYTES.items():
        for _, length, path in sorted(_files(cache_folder() / size, "*/*.jpg"), reverse=True):
            room -= length
            if room < 0:
                path.unlink(missing_ok=True)
    for used, _, path in _files(cache_folder(), f"**/{DRAFT_PREFIX}*"):
        if time.time() - used > ABANDONED_SECONDS:
            path.unlink(missing_ok=True)


def _files(folder: Path, pattern: str) -> list[tuple[float, int, Path]]:
    found = []
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):
            status = path.stat()
            found.append((max(status.st_atime, status.st_mtime), status.st_size, path))
    return found
