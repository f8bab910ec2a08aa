"""Straight line segments, found once for every step that wants them."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Floats
from analysis.picture import Picture, shared


@dataclass(frozen=True)
class Lines:
    """Longest first, in pixels of the working picture, so that angles are true. Its top left corner is (0, 0)."""

    ends: Floats  # (count, 2, 2): x and y of both ends. Divide by (width, height) for fractions.

    @property
    def lengths(self) -> Floats:
        return np.asarray(np.linalg.norm(self.ends[:, 1] - self.ends[:, 0], axis=1))

    @property
    def middles(self) -> Floats:
        return np.asarray(self.ends.mean(axis=1))

    @property
    def directions(self) -> Floats:
        """(count, 2) unit vectors from the first end to the second."""
        return np.asarray((self.ends[:, 1] - self.ends[:, 0]) / self.lengths[:, None])


@shared
def lines(picture: Picture) -> Lines:
    if min(picture.grey.shape) < 4:
        return Lines(np.zeros((0, 2, 2)))
    found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.5).detect(picture.grey)[0]
    ends = np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2).astype(np.float64) + 1
    return Lines(ends[np.argsort(-Lines(ends).lengths, kind="stable")])
