"""Regions seen from a vanishing point: geometric distance and consensus (Zhou et al., sections 3.2 and 3.4)."""

import numpy as np

from analysis.arrays import Floats, Integers
from analysis.parts.contours import Contours

ANGLES = 360
STRIDE = 3  # Every ninth pixel gives much the same histograms.


def angle_histograms(contours: Contours, pole: Floats) -> Floats:
    """(regions, ANGLES): how many of each region's pixels lie in each direction from `pole`, given in fractions."""
    height, width = contours.regions.shape
    rows, columns = (np.arange((size - 1) % STRIDE // 2, size, STRIDE) for size in (height, width))
    x, y = (columns + 0.5 - pole[0] * width).astype(np.float32), (rows + 0.5 - pole[1] * height).astype(np.float32)
    bins = ((np.arctan2(y[:, None], x) / (2 * np.pi) + 0.5) * ANGLES).astype(np.int32) % ANGLES
    cells = contours.regions[rows[0] :: STRIDE, columns[0] :: STRIDE] * ANGLES + bins
    return np.bincount(cells.ravel(), minlength=contours.count * ANGLES).reshape(-1, ANGLES).astype(np.float32)


def geometric_distances(histograms: Floats, pairs: Integers) -> Floats:
    """0 where one region spans the other's directions, as parts of a receding plane do; 1 where a ray parts them."""
    common = np.minimum(histograms[pairs[:, 0]], histograms[pairs[:, 1]]).sum(1)
    smaller = histograms.sum(1)[pairs].min(1)
    return np.asarray((smaller - common) / np.maximum(smaller, 1))


def consensus(contours: Contours, pole: Floats) -> float:
    """0–1: the share of the contours, by length and strength, that part regions as rays from `pole` would."""
    weights = contours.levels * contours.lengths
    distances = geometric_distances(angle_histograms(contours, pole), contours.pairs)
    return float(weights @ distances / (weights.sum() + 1))
