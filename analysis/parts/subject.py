"""The subject: its mask, its box, and how clearly it stands out."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats, Mask
from analysis.geometry import Box, Point
from analysis.networks import dense
from analysis.networks.logistic import chances
from analysis.picture import Picture

FAINTEST_PEAK = 0.35  # The read-out aims at 1 on a subject and 0 elsewhere.
LEAST_STRENGTH, SURE_PEAK = 0.05, 0.8  # A crowd is no clear subject, but it peaks high and is kept for crops.
CORE, FRINGE = 0.5, 0.36  # As shares of the peak. The box takes in the fringe, so that a crop spares limbs and tips.
FRINGE_REACH = 5  # Cells.
COMPANION = 0.5  # A separate part belongs to the subject when it weighs this much of the heaviest.


@dataclass(frozen=True)
class Subject:
    box: Box
    mask: Bytes  # 0–255: how surely each cell is part of the subject.
    strength: float  # 0–1: how clearly one subject stands out.

    @property
    def centre(self) -> Point:
        """The mask's centre of mass. An outstretched arm moves it less than it moves the box."""
        moments = cv2.moments(self.mask)
        if not moments["m00"]:
            return self.box.centre
        rows, columns = self.mask.shape
        return Point((moments["m10"] / moments["m00"] + 0.5) / columns, (moments["m01"] / moments["m00"] + 0.5) / rows)


@dataclass(frozen=True)
class Figure:
    """What stands out most from the ground, however faintly."""

    likeness: Floats  # How much each cell looks like part of a subject.
    core: Mask

    @property
    def peak(self) -> float:
        return float(self.likeness[self.core].max())

    @property
    def measures(self) -> list[float]:
        """What tells one clear subject from a crowd, a scene or a texture."""
        weight = np.maximum(self.likeness, 0) ** 2
        rim = np.concatenate([self.core[0], self.core[:, 0], self.core[:, -1]])
        return [
            self.peak,
            float(self.likeness[self.core].mean()),
            float(weight[self.core].sum() / weight.sum()),
            float(np.log(self.core.mean())),
            float(self.core.mean()),
            float(self.core.any(0).mean()),
            float(rim.mean()),
        ]


def find_subject(picture: Picture, readout: dense.Readout) -> Subject | None:
    figure = find_figure(picture, readout["map"])
    if figure is None:
        return None
    strength = float(chances(figure.measures, readout["strength"])[1])
    if strength < LEAST_STRENGTH and figure.peak < SURE_PEAK:
        return None
    share = figure.likeness / figure.peak
    reach = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * FRINGE_REACH + 1,) * 2)
    near = cv2.dilate(figure.core.astype(np.uint8), reach) > 0
    _, parts = cv2.connectedComponents((near & (share > FRINGE)).astype(np.uint8))
    whole = np.isin(parts, np.unique(parts[figure.core]))
    box = Box(*(side / dense.SIDE for side in cv2.boundingRect(whole.astype(np.uint8))))
    mask = dense.as_bytes(whole * (share - FRINGE) / (2 * (CORE - FRINGE)), levels=8)
    return Subject(box, mask, strength)


def find_figure(picture: Picture, weights: Floats) -> Figure | None:
    likeness = _along_edges(dense.read_map(picture, weights, smoothing=0.7), dense.colours(picture))
    if likeness.max() < FAINTEST_PEAK or dense.is_blank(picture):
        return None
    _, parts = cv2.connectedComponents((likeness > CORE * likeness.max()).astype(np.uint8))
    masses = np.bincount(parts.ravel(), (likeness**3 * (parts > 0)).ravel())
    return Figure(likeness, (masses >= COMPANION * masses.max())[parts])


def _along_edges(values: Floats, lab: Floats, radius: int = 2) -> Floats:
    """Average each cell with its neighbours of like colour, which draws the outline to the picture's own edges."""
    planes = np.pad(np.stack([values, *lab.transpose(2, 0, 1)]), ((0, 0), (radius,) * 2, (radius,) * 2), "edge")
    shifted = np.lib.stride_tricks.sliding_window_view(planes, values.shape, axis=(1, 2))
    differences = shifted[1:] - shifted[1:, radius : radius + 1, radius : radius + 1]
    likeness = 1 / (1 + (differences * differences).sum(0) / 100)
    return np.asarray((likeness * shifted[0]).sum((0, 1)) / likeness.sum((0, 1)))
