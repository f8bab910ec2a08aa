"""Straight line segments, found once for every step that wants them.

From each edge pixel, strongest first, a walk follows the edge both ways for as long as it stays on one straight line.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats, Integers, compiled
from analysis.picture import Picture, shared, shrunk

SCALES = FINE, MIDDLE, COARSE = 640, 320, 160  # Long sides. A verge or a row of trees is straight only when small.
LONGEST_GAP = 3
FARTHEST_OFF_LINE = 1.0
LEAST_ALIGNMENT = 0.88  # The cosine between a pixel's gradient and the line's normal.
FAINTEST, FAINTEST_START = 8, 16  # Sobel magnitudes.
_LIFT_SHADOWS = (255 * (np.arange(256) / 255) ** 0.7).round().astype(np.uint8)


@dataclass(frozen=True)
class Lines:
    """Longest first, in pixels of the working picture, so that angles are true. Its top left corner is (0, 0)."""

    ends: Floats  # (count, 2, 2): x and y of both ends. Divide by (width, height) for fractions.
    contrast: Floats  # The mean Sobel magnitude along each.
    wobble: Floats  # How far the edge strays from each (root mean square), in pixels of the scale it was found at.

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.linalg.norm(self.ends[:, 1] - self.ends[:, 0], axis=1))

    @cached_property
    def middles(self) -> Floats:
        return np.asarray((self.ends[:, 0] + self.ends[:, 1]) / 2)

    @cached_property
    def directions(self) -> Floats:
        """(count, 2) unit vectors from the first end to the second."""
        return np.asarray((self.ends[:, 1] - self.ends[:, 0]) / self.lengths[:, None])


@shared
def lines(picture: Picture) -> Lines:
    """The segments of the middle scale, which holds both crisp and soft edges."""
    return _lines_in(picture, _resized(picture.half, MIDDLE), fewest=8)


@shared
def lines_by_scale(picture: Picture) -> tuple[Lines, Lines, Lines]:
    """The segments at each of `SCALES`. One edge may appear at several."""
    # Colour is stored at half resolution in most files, so the finest scale does without it.
    fine = _lines_in(picture, _resized(picture.grey, FINE), fewest=12)
    return fine, lines(picture), _lines_in(picture, _resized(picture.rgb, COARSE), fewest=6)


def magnitudes(x: np.ndarray, y: np.ndarray) -> Floats:
    """Many times quicker than `np.hypot`; and the last digit of `cv2.magnitude` changes from run to run."""
    return np.asarray(np.sqrt(np.square(x, dtype=np.float32) + np.square(y, dtype=np.float32)))


def _resized(pixels: Bytes, long_side: int) -> Bytes:
    """Enlarged too, so that a small copy of a picture has the same lines."""
    scale = long_side / max(pixels.shape[:2])
    if scale <= 1:
        return shrunk(pixels, long_side)
    return cast(Bytes, cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC))


def _lines_in(picture: Picture, pixels: Bytes, fewest: int) -> Lines:
    rows = _segments(pixels, fewest)
    ends = (rows[:, :4].reshape(-1, 2, 2) + 0.5) * (picture.width, picture.height) / pixels.shape[1::-1]
    order = np.argsort(-np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1), kind="stable")
    return Lines(ends[order], rows[order, 4], rows[order, 5])


def _segments(pixels: Bytes, fewest: int) -> Floats:
    """Those of at least `fewest` edge pixels, as `_trace` gives them."""
    smooth = cv2.GaussianBlur(cv2.LUT(pixels, _LIFT_SHADOWS), (5, 5), 0)
    dx, dy = (cv2.Sobel(smooth, cv2.CV_16S, *order) for order in ((1, 0), (0, 1)))
    if pixels.ndim == 3:
        dx, dy = _steepest_channel(dx, dy)
    edges = cv2.Canny(dx, dy, FAINTEST, FAINTEST_START, L2gradient=True)
    edges[[0, -1]] = edges[:, [0, -1]] = 0
    magnitude = magnitudes(dx, dy)
    seeds = np.flatnonzero(edges > 0)
    seeds = seeds[np.argsort(-magnitude.ravel()[seeds].astype(np.int16), kind="stable")]
    return _trace(seeds, edges.ravel(), dx.ravel(), dy.ravel(), magnitude.ravel(), edges.shape[1], fewest)


@compiled
def _steepest_channel(dx: np.ndarray, dy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    best_x, best_y = np.empty(dx.shape[:2], np.int16), np.empty(dx.shape[:2], np.int16)
    for row in range(dx.shape[0]):
        for column in range(dx.shape[1]):
            steepest, x, y = -1, 0, 0
            for channel in range(3):
                u, v = dx[row, column, channel], dy[row, column, channel]
                if u * u + v * v > steepest:
                    steepest, x, y = u * u + v * v, u, v
            best_x[row, column], best_y[row, column] = x, y
    return best_x, best_y


@compiled
def _trace(
    seeds: Integers, free: np.ndarray, dx: np.ndarray, dy: np.ndarray, magnitude: Floats, width: int, fewest: int
) -> Floats:
    """Rows of x, y, x, y, contrast and wobble. Maps are flattened; `free` marks the edge pixels and is used up.

    A walk takes steps `t` along the axis nearer to the edge's direction, and fits the offset across as a line in `t`.
    """
    height = len(free) // width
    rows, count = np.empty((len(seeds) // fewest + 1, 6)), 0
    for seed in seeds:
        if not free[seed]:
            continue
        y, x = divmod(seed, width)
        level = abs(dy[seed]) >= abs(dx[seed])
        along, across, start, side = (1, width, x, y) if level else (width, 1, y, x)
        length, breadth = (width, height) if level else (height, width)
        d_along, d_across = (dx, dy) if level else (dy, dx)
        polarity = 1.0 if d_across[seed] > 0 else -1.0
        slope, intercept = -d_along[seed] / d_across[seed], 0.0
        n = sum_t = sum_o = sum_tt = sum_to = sum_oo = contrast = sum_along = sum_across = 0.0
        first = last = 0
        for step in (1, -1):
            t, gap = min(step, 0), 0
            while gap <= LONGEST_GAP and 0 < start + t < length - 1:
                expected = intercept + slope * t
                nearest = int(np.floor(expected + 0.5))
                gap += 1
                for offset in (nearest, nearest - 1, nearest + 1):
                    pixel = seed + t * along + offset * across
                    if not (0 < side + offset < breadth - 1 and free[pixel]):
                        continue
                    before, peak, after = magnitude[pixel - across], magnitude[pixel], magnitude[pixel + across]
                    aligned = polarity * (d_across[pixel] - slope * d_along[pixel]) / peak
                    if aligned < LEAST_ALIGNMENT * np.sqrt(1 + slope * slope):
                        continue
                    o = offset + min(0.7, max(-0.7, (after - before) / max(2 * (2 * peak - before - after), 1e-3)))
                    if abs(o - expected) > FARTHEST_OFF_LINE:
                        continue
                    free[pixel] = 0
                    n, sum_t, sum_o, contrast = n + 1, sum_t + t, sum_o + o, contrast + peak
                    sum_tt, sum_to, sum_oo = sum_tt + t * t, sum_to + t * o, sum_oo + o * o
                    sum_along, sum_across = sum_along + d_along[pixel], sum_across + polarity * d_across[pixel]
                    first, last, gap = min(first, t), max(last, t), 0
                    # The gradients steer the first few steps, until the positions say more.
                    steer = -polarity * sum_along / max(sum_across, 1.0)
                    slope = (sum_to - sum_t * sum_o / n + 10 * steer) / (sum_tt - sum_t * sum_t / n + 10)
                    intercept = (sum_o - slope * sum_t) / n
                    break
                t += step
        stretch = np.sqrt(1 + slope * slope)
        if n * stretch >= fewest and count < len(rows):
            for end, t in enumerate((first, last)):
                u, v = start + t, side + intercept + slope * t
                rows[count, 2 * end], rows[count, 2 * end + 1] = (u, v) if level else (v, u)
            scatter = sum_oo - sum_o**2 / n - 2 * slope * (sum_to - sum_t * sum_o / n)
            scatter += slope**2 * (sum_tt - sum_t**2 / n)
            rows[count, 4], rows[count, 5] = contrast / n, np.sqrt(max(scatter, 0.0) / n) / stretch
            count += 1
    return rows[:count]
