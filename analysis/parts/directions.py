"""Which way the picture's edges run: its main diagonals, its uprights, and the share of each direction."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Floats
from analysis.geometry import Point
from analysis.networks import dense
from analysis.parts.sweep import colour_steps, line_means
from analysis.picture import Picture, shared

SHALLOWEST, STEEPEST = 15, 70  # Degrees from level between which a line is a diagonal.
RISES = np.array([rise for rise in range(-dense.SIDE, dense.SIDE + 1, 2) if rise])
LEANS = np.arange(-8, 9, 2)  # Of an upright, in 128ths of the width from foot to top.


@dataclass(frozen=True)
class Diagonal:
    line: tuple[Point, Point]  # Where it enters and leaves the frame, left to right.
    strength: float  # 0–1: how long and how clear the edge along it is.

    @property
    def rising(self) -> bool:
        return self.line[1].y < self.line[0].y


@shared
def best_diagonals(picture: Picture) -> tuple[Diagonal, Diagonal]:
    """The best rising and the best falling line, however weak."""
    lab = dense.blurred(dense.colours(picture), 0.8)
    rising, falling = Diagonal((Point(0, 1), Point(1, 0)), 0.0), Diagonal((Point(0, 0), Point(1, 1)), 0.0)
    found = [rising, falling]
    # A sweep crosses from side to side, so the lines that cross from top to bottom need the picture transposed.
    for transposed in (False, True):
        means = line_means(colour_steps(lab.swapaxes(0, 1) if transposed else lab, 6), RISES)
        # A graded sky, or an edge that the line only crosses, scores as much on the lines beside it.
        strengths = np.linalg.norm([plane - cv2.blur(plane, (25, 1)) for plane in means], axis=0)
        slopes = np.abs(RISES) / dense.SIDE
        angles = np.degrees(np.arctan((1 / slopes if transposed else slopes) / picture.aspect))
        for sign in (1, -1):
            allowed = strengths * ((angles > SHALLOWEST) & (angles < STEEPEST) & (sign * RISES > 0))[:, None]
            slope, row = np.unravel_index(allowed.argmax(), allowed.shape)
            if allowed[slope, row] > 0:
                line = _across_frame(float(dense.CENTRES[row]), float(RISES[slope]) / dense.SIDE, transposed)
                found.append(Diagonal(line, float(allowed[slope, row])))
    rising, falling = (max((d for d in found if d.rising == way), key=lambda d: d.strength) for way in (True, False))
    return rising, falling


def uprights(picture: Picture) -> Floats:
    """The strengths, from 0 to 1, of the eight clearest separate upright edges, strongest first."""
    columns = cv2.resize(dense.squeezed(picture), None, fx=1, fy=0.25, interpolation=cv2.INTER_AREA).swapaxes(0, 1)
    profile = np.linalg.norm(line_means(colour_steps(columns.astype(np.float32), 25), LEANS), axis=0).max(0)
    profile[:3] = profile[-3:] = 0  # A printed border is no upright.
    highest_near = cv2.dilate(profile[None], np.ones((1, 7), np.uint8))[0]
    return np.sort(profile * (profile == highest_near))[:-9:-1]


@shared
def direction_shares(picture: Picture) -> Floats:
    """The shares of the frame whose edges run level, rising, upright and falling. Plain areas count for none."""
    grey = cv2.cvtColor(dense.squeezed(picture), cv2.COLOR_RGB2GRAY)
    stretch = math.sqrt(min(max(picture.aspect, 0.25), 4))
    dx, dy = cv2.Scharr(grey, cv2.CV_32F, 1, 0) / stretch, cv2.Scharr(grey, cv2.CV_32F, 0, 1) * stretch
    xx, yy, xy = (cv2.pyrDown(cv2.pyrDown(np.asarray(product, np.float32))) for product in (dx * dx, dy * dy, dx * dy))
    # The structure tensor as a vector at twice the edge's angle, which is short where edges are faint or disagree.
    doubled = ((yy - xx) + 2j * xy) / (xx + yy + 100**2)
    towards = np.maximum(np.cos(np.angle(doubled)[..., None] - np.arange(4) * np.pi / 2), 0) ** 2
    return np.asarray((np.abs(doubled)[..., None] ** 2 * towards).mean((0, 1)))


def _across_frame(middle: float, rise: float, transposed: bool) -> tuple[Point, Point]:
    """The part of a swept line that is inside the frame."""
    along = np.clip([0.5 + (middle - edge) / rise for edge in (0, 1)], 0, 1)
    ends = np.c_[along, np.clip(middle - rise * (along - 0.5), 0, 1)]
    first, last = sorted(Point(float(x), float(y)) for x, y in (ends[:, ::-1] if transposed else ends))
    return first, last
