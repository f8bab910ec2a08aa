"""Fixations as heat maps, and how well a map predicts fixations (Mao et al., 2010; Judd et al., 2009).

Fixations are (n, 3): x and y in fractions of the picture, and a duration in any unit.
"""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats

SIDE = 64
SPREAD = 0.03  # A fixation's deviation, as a share of the long side: about a degree of sight on a monitor.
SHARES = np.linspace(0, 1, 101)
_CELLS = (np.arange(SIDE) + 0.5) / SIDE


def heat_map(fixations: Floats, aspect: float, spread: float = SPREAD) -> Floats:
    """(SIDE, SIDE), stretched over the frame: a round Gaussian at each fixation, weighted by its duration."""
    x, y, duration = fixations.astype(np.float64).T
    across = np.exp(-0.5 * ((_CELLS - x[:, None]) * min(aspect, 1) / spread) ** 2)
    down = np.exp(-0.5 * ((_CELLS - y[:, None]) * min(1 / aspect, 1) / spread) ** 2)
    return np.asarray((down.T * duration) @ across)


def centre_blob(aspect: float) -> Floats:
    """Its width makes no difference to a ROC curve, which only ranks the cells."""
    return heat_map(np.array([[0.5, 0.5, 1]]), aspect, spread=0.25)


def values_at(heat: np.ndarray, fixations: Floats) -> np.ndarray:
    rows, columns = (fixations[:, 1::-1] * heat.shape).astype(int).clip(0, np.subtract(heat.shape, 1)).T
    return np.asarray(heat[rows, columns])


@dataclass(frozen=True)
class Roc:
    caught: Floats  # The share of fixations within the hottest of each of `SHARES` of the picture.
    area: float


def roc(heat: np.ndarray, fixations: Floats) -> Roc:
    """Cells of equal heat count as taken in random order."""
    levels, cells = np.unique(heat, return_counts=True)
    hits = np.bincount(np.searchsorted(levels, values_at(heat, fixations)), minlength=len(levels))
    taken, caught = (np.concatenate([[0], counts[::-1].cumsum() / counts.sum()]) for counts in (cells, hits))
    return Roc(np.interp(SHARES, taken, caught), float(np.diff(taken) @ (caught[1:] + caught[:-1]) / 2))


def dispersion(fixations: Floats, aspect: float) -> float:
    """The root mean square distance of fixations from their centre, as a share of the long side."""
    return float(np.sqrt((fixations[:, :2] * (min(aspect, 1), min(1 / aspect, 1))).var(0).sum()))
