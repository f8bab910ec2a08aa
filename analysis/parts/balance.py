"""Where a picture's visual weight lies, and how well one half mirrors the other."""

import cv2
import numpy as np

from analysis.arrays import Floats
from analysis.attention import Attention
from analysis.geometry import Point
from analysis.networks import dense
from analysis.picture import Picture

BORDER = 4  # Cells left out, since a printed border mirrors itself.
AXIS_LEEWAY = 6  # Half cells: few symmetrical photos are centred exactly.
FAINT_CONTRAST = 2  # In CIELAB; a picture that varies less has no shapes to mirror.


def centre_of_weight(picture: Picture, looks: Attention) -> Point:
    """What draws the eye weighs half; what differs from the picture's usual colour weighs the other half."""
    lab = dense.colours(picture)
    contrast = np.linalg.norm(lab - np.median(lab[::2, ::2], axis=(0, 1)), axis=-1)
    x, y = np.mean([_centre_of_mass(contrast + 0.1), _centre_of_mass(np.sqrt(looks.heat + 1e-3))], axis=0)
    return Point(float(x), float(y))


def symmetry(picture: Picture) -> float:
    """0–1: left against right, about an upright axis near the middle."""
    return _mirror_match(dense.colours(picture).swapaxes(0, 1), 0.5, AXIS_LEEWAY)


def reflection(picture: Picture, height: float | None) -> float:
    """0–1: top against bottom, about the horizon's `height`, or about the middle where there is none."""
    axis = 0.5 if height is None else min(max(height, 0.2), 0.8)
    return _mirror_match(dense.colours(picture), axis, AXIS_LEEWAY // 2)


def _mirror_match(lab: Floats, position: float, leeway: int) -> float:
    """The best correlation of the rows on either side of an axis near `position`."""
    lab = lab[BORDER:-BORDER, BORDER:-BORDER]
    middle = round(2 * (position * dense.SIDE - BORDER))
    # Bands that run across the axis, such as sky over sea, match themselves without looking symmetrical.
    shapes = np.ascontiguousarray(lab - lab.mean(0))
    shapes = (dense.blurred(shapes, 0.8) - cv2.blur(shapes, (21, 21))).reshape(len(lab), -1)
    products = shapes @ shapes.T / shapes.shape[1]
    best = 0.0
    for axis in range(middle - leeway, middle + leeway + 1):
        rows = np.arange(max(axis - len(lab), 0), min(axis, len(lab)))
        # Rows beside the axis resemble each other in any picture.
        rows = rows[np.abs(2 * rows + 1 - axis) > 4]
        best = max(best, products[rows, axis - 1 - rows].mean() / (products[rows, rows].mean() + FAINT_CONTRAST))
    return float(best)


def _centre_of_mass(weights: Floats) -> list[float]:
    profiles = weights.sum(0), weights.sum(1)
    return [float(np.average((np.arange(len(p)) + 0.5) / len(p), weights=p)) for p in profiles]
