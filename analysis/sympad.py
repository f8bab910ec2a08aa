"""SymPaD, the symbolic patch descriptor."""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Bytes, Floats
from analysis.picture import Picture
from analysis.step import Step

SHAPES: tuple[str, ...] = ("flat",)


@dataclass(frozen=True)
class Sympad:
    histogram: Floats  # The whole picture's descriptor; non-negative.
    grid: Floats  # (4, 4, len(SHAPES)): each cell's share of each shape.
    shapes: Bytes  # A small map of indices into SHAPES.


def find_sympad(picture: Picture) -> Sympad:
    return Sympad(np.ones(1), np.ones((4, 4, 1)), np.zeros((1, 1), np.uint8))


STEP = Step("sympad", 1, Sympad, find_sympad)
