"""A picture's main colours."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Floats
from analysis.networks import dense
from analysis.picture import Picture

MOST_COLOURS = 6
LEAST_DIFFERENCE = 12  # In CIELAB; nearer colours read as one.
LEAST_SHARE = 0.015
# Light and shade count for less than hue, so that a small red coat beats a third grey.
EMPHASIS = np.array([0.7, 1, 1], np.float32)


@dataclass(frozen=True)
class Swatch:
    colour: str  # sRGB, as "#rrggbb".
    share: float  # Of the frame.


def find_palette(picture: Picture) -> tuple[Swatch, ...]:
    """Largest first, by k-means in CIELAB."""
    cells = cv2.resize(dense.colours(picture), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    points = cells.reshape(-1, 3) * EMPHASIS
    centres = _seeds(points)
    for _ in range(4):
        members = _squared_distances(points, centres).argmin(1)
        counts = np.bincount(members)
        kept = counts >= LEAST_SHARE * len(points)
        sums = np.stack([np.bincount(members, channel) for channel in points.T], -1)
        centres = (sums[kept] / counts[kept, None]).astype(np.float32)
    shares = counts[kept] / counts[kept].sum()
    rgb = dense.as_bytes(np.asarray(cv2.cvtColor((centres / EMPHASIS)[None], cv2.COLOR_Lab2RGB), np.float32)[0])
    return tuple(Swatch(f"#{rgb[i].tobytes().hex()}", float(shares[i])) for i in np.argsort(-shares, kind="stable"))


def _seeds(points: Floats) -> Floats:
    """Greedy and free of chance: each new seed is the colour that brings most of the picture nearer to a seed."""
    candidates = points[np.lexsort(points.T)][8::16]
    distances = _squared_distances(candidates, candidates)
    chosen = [int(distances.sum(0).argmin())]
    while len(chosen) < MOST_COLOURS:
        nearest = distances[:, chosen].min(1)
        distinct = nearest > LEAST_DIFFERENCE**2
        if not distinct.any():
            break
        left_over = np.minimum(distances, nearest[:, None]).sum(0)
        chosen.append(int(np.where(distinct, left_over, np.inf).argmin()))
    return np.asarray(candidates[chosen])


def _squared_distances(points: Floats, others: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", points, points)[:, None] - 2 * points @ others.T + (others**2).sum(1))
