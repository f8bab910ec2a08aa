"""How much edge lies in each part of the frame: the three features of Flom's "Books and Sunsets"."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats
from analysis.parts.lines import magnitudes
from analysis.picture import Picture, shrunk
from analysis.step import Step

SIZE = 160
BLURS = tuple(2 ** (level / 2) for level in range(7))  # Gaussian deviations, 1 to 8 px.
REGIONS = ("whole", "left", "right", "top", "bottom")
KINDS = ("all", "horizontal", "vertical")
FAINTEST = 1e-4  # Added above and below in a ratio, so that a blank region gives 1.


@dataclass(frozen=True)
class Edges:
    """A sum is of gradient sizes (black to white in a pixel is 1), divided by the whole picture's pixel count."""

    ratios: Floats  # (5,): for each of REGIONS, the edges in its upper half over those in its lower half.
    sums: Floats  # (15,): REGIONS × KINDS.
    blurred_sums: Floats  # (105,): BLURS × REGIONS × KINDS.

    @property
    def vector(self) -> Floats:
        return np.concatenate([self.ratios, self.sums, self.blurred_sums])


def find_edges(picture: Picture) -> Edges:
    grey = shrunk(picture.grey, SIZE).astype(np.float32) / 255
    rows, columns = _bands(grey.shape[0], 4), _bands(grey.shape[1], 2)
    levels = [grey]
    for step in np.sqrt(np.diff(np.square([0, *BLURS]))):  # Variances add, so each blur builds on the last.
        levels.append(np.asarray(cv2.GaussianBlur(levels[-1], (2 * round(2.5 * step) + 1,) * 2, step)))
    cells = np.array([[rows @ edges @ columns.T for edges in _sobel(level)] for level in levels])
    regions = [cells, cells[..., :1], cells[..., 1:], cells[..., :2, :], cells[..., 2:, :]]
    sums = np.stack([region.sum((2, 3)) for region in regions], 1)
    upper, lower = np.array([[half.sum() for half in np.split(region[0, 0], 2)] for region in regions]).T
    return Edges((upper + FAINTEST) / (lower + FAINTEST), sums[0].ravel(), sums[1:].ravel())


def edge_map(picture: Picture, long_side: int = 320) -> Bytes:
    """For display: the picture's edges, bright on black, with the strongest hundredth at 255."""
    strength = _sobel(shrunk(picture.grey, long_side).astype(np.float32))[0]
    # The floor keeps the grain of a plain picture dark.
    return np.asarray(cv2.convertScaleAbs(strength, alpha=255 / max(float(np.quantile(strength, 0.99)), 16)), np.uint8)


def _sobel(grey: Floats) -> tuple[Floats, Floats, Floats]:
    """A map for each of KINDS."""
    across, down = (np.asarray(cv2.Sobel(grey, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)) for dx in (1, 0))
    return magnitudes(across, down), np.abs(down), np.abs(across)


def _bands(length: int, count: int) -> Floats:
    """(count, length): each pixel's weight in `count` equal bands. One that straddles two is shared between them."""
    covered = np.clip(np.linspace(0, length, count + 1)[:, None] - np.arange(length), 0, 1)
    return (np.diff(covered, axis=0) / length).astype(np.float32)


STEP = Step("edges", 1, Edges, find_edges)
