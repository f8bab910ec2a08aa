"""The regions of a picture."""

from dataclasses import dataclass

import numpy as np

from analysis import vanishing
from analysis.arrays import Bytes
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Segments:
    labels: Bytes  # (height, width) in the picture's shape at reduced size: region numbers from 0, largest first.


def find_segments(picture: Picture, perspective: vanishing.Vanishing) -> Segments:
    return Segments(np.zeros((1, 1), np.uint8))


STEP = Step("segments", 1, Segments, find_segments, needs=(vanishing.STEP,))
