"""The pictures that the vanishing point read-outs are fitted on: labelled photos, cropped and mirrored."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from analysis import backbone
from analysis.arrays import Floats
from analysis.picture import Picture
from benchmarks.datasets import Dataset
from benchmarks.samples import Sample, Source

VIEWS = 8  # Of each photo with a vanishing point: itself, its mirror image and crops.


@dataclass(frozen=True)
class View:
    photo: Sample
    point: Floats | None  # None for a photo without perspective.
    number: int = 0  # 0 for the photo as it is.


def views(source: Source) -> Iterator[tuple[View, Picture]]:
    converging = Dataset(source.data / "vanishing")
    for row in converging.rows:
        photo = Sample(source, "vanishing", row["file"])
        image = Image.open(converging.path(row["file"]))
        point = np.array([float(row["x"]), float(row["y"])])
        random = np.random.default_rng(zlib.crc32(row["file"].encode()))
        for number in range(VIEWS):
            view, moved = _cropped(image, point, random) if number > 1 else (image, point)
            if number % 2:
                view, moved = ImageOps.mirror(view), np.array([1 - moved[0], moved[1]])
            picture = Picture(view)
            if not source.with_backbone:
                picture.derived[backbone.features.__wrapped__] = None
            yield View(photo, moved, number), picture
    for row in Dataset(source.data / "photos").rows:
        if row["perspective"] == "no":
            photo = Sample(source, "photos", row["file"])
            yield View(photo, None), photo.picture()


def _cropped(image: Image.Image, point: Floats, random: np.random.Generator) -> tuple[Image.Image, Floats]:
    """A crop that puts the point somewhere else in the frame, at the size of the whole photo."""
    size = random.uniform(0.55, 0.9, 2)
    corner = np.clip(point - size * random.uniform((0.05, 0.15), (0.95, 0.85)), 0, 1 - size)
    left, top, right, bottom = np.concatenate([corner, corner + size]) * np.tile(image.size, 2)
    width, height = (size / size.max() * image.size).round().astype(int)
    return image.resize((width, height), Image.Resampling.BICUBIC, (left, top, right, bottom)), (point - corner) / size
