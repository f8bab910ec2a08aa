"""The working image that every step reads, and the work that steps share."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

import cv2
import numpy as np
from PIL import Image

from analysis import WORKING_SIZE
from analysis.arrays import Bytes

Derived = TypeVar("Derived")


class Picture:
    """An upright sRGB picture, shrunk to `WORKING_SIZE` on its long side and never enlarged."""

    def __init__(self, image: Image.Image | Bytes) -> None:
        if not isinstance(image, Image.Image):
            image = Image.fromarray(image)
        self.rgb: Bytes = shrunk(np.asarray(flattened(image)), WORKING_SIZE)
        self.height: int = self.rgb.shape[0]
        self.width: int = self.rgb.shape[1]
        self.derived: dict[object, Any] = {}

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @cached_property
    def grey(self) -> Bytes:
        return cast(Bytes, cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY))

    @cached_property
    def half(self) -> Bytes:
        """`rgb` at no more than half of `WORKING_SIZE`."""
        return shrunk(self.rgb, WORKING_SIZE // 2)


def shared(compute: Callable[[Picture], Derived]) -> Callable[[Picture], Derived]:
    """Compute once a picture, however many steps ask."""

    @wraps(compute)
    def cached(picture: Picture) -> Derived:
        if compute not in picture.derived:
            picture.derived[compute] = compute(picture)
        return cast(Derived, picture.derived[compute])

    return cached


def shrunk(pixels: Bytes, long_side: int) -> Bytes:
    """`pixels` with neither side above `long_side`."""
    height, width = pixels.shape[:2]
    scale = long_side / max(height, width)
    if scale >= 1:
        return pixels
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cast(Bytes, cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))


def flattened(image: Image.Image) -> Image.Image:
    """`image` as RGB, with white behind whatever is transparent."""
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")
