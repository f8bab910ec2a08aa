"""A file's pixels, upright and in sRGB."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps

from analysis.picture import flattened


class UnreadablePicture(Exception):
    """The file itself is at fault. The message names the cause, for the user."""


@dataclass(frozen=True)
class Decoded:
    image: Image.Image  # RGB, with no metadata attached.
    width: int  # Of the upright original.
    height: int


def decode(path: Path, long_side: int | None = None) -> Decoded:
    """The picture, shrunk to `long_side` if it is larger."""
    try:
        with Image.open(path) as opened:
            image = flattened(ImageOps.exif_transpose(opened))
    except OSError as error:
        raise UnreadablePicture(str(error)) from error
    size = image.size
    if long_side:
        image.thumbnail((long_side, long_side))
    return Decoded(image, *size)
