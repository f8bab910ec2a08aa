"""Points, boxes and overlays as they appear in a crop."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from PIL import Image

from analysis.drawing.overlay import LAYERS, Dot, Path, Shape, Wash, overlay_of
from analysis.geometry import Box, Point
from analysis.step import Findings

WHOLE = Box(0, 0, 1, 1)


def point_in(crop: Box, point: Point) -> Point:
    return Point((point.x - crop.x) / crop.w, (point.y - crop.y) / crop.h)


def box_of(crop: Box, box: Box) -> Box:
    """Where a box that is given in fractions of `crop` lies in the whole picture."""
    return Box(crop.x + box.x * crop.w, crop.y + box.y * crop.h, box.w * crop.w, box.h * crop.h)


def overlay_in(crop: Box, findings: Findings, layers: Iterable[str], cropped: Callable[[], Image.Image]) -> list[Shape]:
    """Findings keep their place in the scene; guides such as thirds divide the crop itself."""
    shapes: list[Shape] = []
    for name in layers:
        drawn = overlay_of(findings, [name], cropped)
        shapes += [_moved(shape, crop) for shape in drawn] if LAYERS[name].steps and crop != WHOLE else drawn
    return shapes


def _moved(shape: Shape, crop: Box) -> Shape:
    match shape:
        case Path():
            return replace(shape, points=[point_in(crop, point) for point in shape.points])
        case Dot():
            return replace(shape, at=point_in(crop, shape.at))
        case Wash(pixels, smooth):
            height, width = pixels.shape[:2]
            extent = crop.x * width, crop.y * height, crop.right * width, crop.bottom * height
            resampling = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
            part = Image.fromarray(pixels).transform(
                (4 * width, 4 * height), Image.Transform.EXTENT, extent, resampling
            )
            return Wash(np.asarray(part), smooth)
