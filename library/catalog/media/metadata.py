"""What a file and its sidecar say about a photo."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from analysis.geometry import Box


@dataclass(frozen=True)
class NamedFace:
    name: str
    box: Box


@dataclass(frozen=True)
class Metadata:
    """None means that the source does not say. Plain fields are named as on `Photo`."""

    taken: datetime | None = None  # Local wall-clock time, naive.
    utc_offset: int | None = None  # Minutes.
    make: str | None = None
    model: str | None = None
    lens: str | None = None
    focal_length: float | None = None
    aperture: float | None = None
    exposure: float | None = None  # Seconds.
    iso: int | None = None
    latitude: float | None = None
    longitude: float | None = None
    title: str | None = None
    caption: str | None = None
    creator: str | None = None
    copyright: str | None = None
    licence: str | None = None
    link: str | None = None
    rating: int | None = None
    flag: int | None = None  # 1 picked, -1 rejected.
    label: str | None = None
    keywords: tuple[tuple[str, ...], ...] = ()  # Each a path from the top of the hierarchy.
    faces: tuple[NamedFace, ...] = ()


def read_metadata(path: Path) -> Metadata:
    return Metadata()
