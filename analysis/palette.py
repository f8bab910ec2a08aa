"""A picture's main colours."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis import dense
from analysis.arrays import Floats
from analysis.picture import Picture

MOST_COLOURS = 6
LEAST_DIFFERENCE = 12  # In CIELAB; nearer colours read as one.
LEAST_SHARE = 0.01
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
    for _ in range(5):
        members = np.eye(len(centres), dtype=np.float32)[_squared_distances(points, centres).argmin(1)]
        members = members[:, members.mean(0) >= LEAST_SHARE]
        centres = members.T @ points / members.sum(0)[:, None]
    shares = members.sum(0) / members.sum()
    rgb = dense.as_bytes(np.asarray(cv2.cvtColor((centres / EMPHASIS)[None], cv2.COLOR_Lab2RGB), np.float32)[0])
    return tuple(Swatch(f"#{rgb[i].tobytes().hex()}", float(shares[i])) for i in np.argsort(-shares, kind="stable"))


def _seeds(points: Floats) -> Floats:
    """Greedy and free of chance: each new seed is the colour that brings most of the picture nearer to a seed."""
    candidates = points[np.lexsort(points.T)][8::16]
    distances = _squared_distances(points, candidates)
    chosen = [int(distances.sum(0).argmin())]
    while len(chosen) < MOST_COLOURS:
        distinct = _squared_distances(candidates, candidates[chosen]).min(1) > LEAST_DIFFERENCE**2
        if not distinct.any():
            break
        left_over = np.minimum(distances, distances[:, chosen].min(1, keepdims=True)).sum(0)
        chosen.append(int(np.where(distinct, left_over, np.inf).argmin()))
    return np.asarray(candidates[chosen])


def _squared_distances(points: Floats, others: Floats) -> Floats:
    return np.asarray((points**2).sum(1)[:, None] - 2 * points @ others.T + (others**2).sum(1))
