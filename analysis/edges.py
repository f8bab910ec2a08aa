"""Edge features."""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats
from analysis.picture import Picture
from analysis.step import Step


@dataclass(frozen=True)
class Edges:
    ratios: Floats  # (5,)
    sums: Floats  # (15,)
    blurred_sums: Floats  # (105,)

    @property
    def vector(self) -> Floats:
        return np.concatenate([self.ratios, self.sums, self.blurred_sums])


def find_edges(picture: Picture) -> Edges:
    return Edges(np.zeros(5), np.zeros(15), np.zeros(105))


STEP = Step("edges", 1, Edges, find_edges)
