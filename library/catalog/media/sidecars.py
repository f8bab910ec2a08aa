"""Which XMP files belong to a picture."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from library.catalog.media.formats import SIDECAR_SUFFIX
from library.catalog.media.rdf import UnreadableXmp

MAX_BYTES = 32 << 20


class SidecarIndex:
    """The sidecars among the names in one folder, matched whatever their letter case or spelling of accents."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {folded(name): name for name in names if name[-4:].lower() == SIDECAR_SUFFIX}

    def of(self, picture: str) -> list[str]:
        """darktable's and digiKam's "IMG.CR2.xmp" first, then Lightroom's "IMG.xmp"."""
        if not self._names:
            return []
        wanted = (folded(base + SIDECAR_SUFFIX) for base in (picture, picture.rpartition(".")[0]))
        return [self._names[name] for name in wanted if name in self._names]


def find_sidecars(picture: Path) -> list[Path]:
    # The usual spellings are also tried directly: a folder's time is too coarse to show every new file.
    try:
        listed = _index(picture.parent, picture.parent.stat().st_mtime_ns).of(picture.name)
    except OSError:
        listed = []
    names = SidecarIndex([picture.name + SIDECAR_SUFFIX, picture.stem + SIDECAR_SUFFIX, *listed]).of(picture.name)
    return [path for name in names if os.path.isfile(path := picture.with_name(name))]  # noqa: PTH113 (never raises)


def read_packet(sidecar: Path) -> bytes:
    try:
        with sidecar.open("rb") as file:
            packet = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES + 1))
    except PermissionError as error:
        raise UnreadableXmp("no permission to read it") from error
    if len(packet) > MAX_BYTES:
        raise UnreadableXmp(f"larger than the limit of {MAX_BYTES >> 20} MB")
    return packet


@lru_cache(maxsize=8)
def _index(folder: Path, _modified: int) -> SidecarIndex:
    return SidecarIndex(os.listdir(folder))  # noqa: PTH208 (names are all that is needed)


def folded(name: str) -> str:
    return normalize("NFC", name).casefold()
