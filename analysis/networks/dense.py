"""Maps read linearly out of the backbone's patches or, while it is missing, out of colour and texture.

A map is `SIDE` × `SIDE` cells stretched over the frame. Each patch predicts its own 4 × 4 cells, which places an
outline more finely than the patches lie.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats
from analysis.networks import backbone, readouts
from analysis.picture import Picture, shared

SIDE = 64
CENTRES = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE
WITHOUT_BACKBONE = "-colour"  # Ends the name of the read-out that stands in while the backbone is missing.

Readout = Mapping[str, Floats]


def readout_for(picture: Picture, name: str) -> Readout:
    return readouts.load(name + WITHOUT_BACKBONE if backbone.features(picture) is None else name)


def read_map(picture: Picture, weights: Floats, smoothing: float = 1.0) -> Floats:
    """`weights` is (cues, cells that each row of `cues(picture)` covers)."""
    values = cues(picture) @ weights
    across, within = (round(size**0.5) for size in values.shape)
    return blurred(values.reshape(across, across, within, within).swapaxes(1, 2).reshape(SIDE, SIDE), smoothing)


@shared
def cues(picture: Picture) -> Floats:
    """A row for each patch, or for each cell while the backbone is missing. The last column is constant."""
    features = backbone.features(picture)
    if features is None:
        planes = [np.stack(_colour_cues(picture), -1)]
    else:
        focus = features.focus * backbone.GRID**2
        # Scaled to vary about as much as the tokens do, so that one ridge penalty suits all.
        planes = [*features.layers, 3 * np.log(focus + 0.05), 3 * np.sqrt(focus)]
    stacked = np.concatenate([*planes, np.full_like(planes[0][..., :1], 10)], -1, dtype=np.float32)
    return stacked.reshape(-1, stacked.shape[-1])


def gist(picture: Picture) -> Floats:
    """The backbone's summary of the whole picture; empty while the backbone is missing."""
    features = backbone.features(picture)
    return np.zeros(0) if features is None else features.summary


@shared
def squeezed(picture: Picture) -> Bytes:
    """The picture as a square of 2 × 2 pixels a cell."""
    return np.asarray(cv2.resize(picture.rgb, (2 * SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA))


@shared
def colours(picture: Picture) -> Floats:
    """(SIDE, SIDE, 3): each cell in CIELAB."""
    cells = cv2.resize(squeezed(picture), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.cvtColor(cells.astype(np.float32) / 255, cv2.COLOR_RGB2Lab), np.float32)


@shared
def detail(picture: Picture) -> Floats:
    """(SIDE, SIDE): the range of grey levels in and around each cell, from 0 to 1."""
    grey = cv2.cvtColor(squeezed(picture), cv2.COLOR_RGB2GRAY)
    spread = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).astype(np.float32) / 255
    return np.asarray(cv2.resize(spread, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.float32)


@shared
def is_blank(picture: Picture) -> bool:
    """Whether there is nothing to see. The backbone would still find something, in its own position codes."""
    return bool(np.ptp(colours(picture).reshape(-1, 3).T.copy(), axis=1).max() < 2)


def blurred(values: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(values, (0, 0), sigma), np.float32)


def as_bytes(values: Floats, levels: int = 256) -> Bytes:
    """0–1 as 0–255. Fewer `levels` compress better."""
    return np.rint(np.rint(np.clip(values, 0, 1) * (levels - 1)) * (255 / (levels - 1))).astype(np.uint8)


def _colour_cues(picture: Picture) -> list[Floats]:
    lab = blurred(colours(picture), 0.7)
    x, y = np.meshgrid(CENTRES - 0.5, CENTRES - 0.5)
    central = np.exp(-8 * (x**2 + y**2))

    def unlike(reference: Floats) -> Floats:
        """0 for the same colour, and near 1 for a plainly different one."""
        return np.asarray(np.tanh(np.linalg.norm(lab - reference, axis=-1) / 30))

    rim = np.concatenate([lab[1, 2::4], lab[-2, 1::4], lab[2::4, 1], lab[2::4, -2], lab[1, 1::4], lab[-2, 2::4]])
    unlike_rim = np.min([unlike(colour) for colour in rim], axis=0)
    unlike_sides = np.minimum(unlike(lab[:, 1:2]), unlike(lab[:, -2:-1]))
    busy = np.sqrt(detail(picture))
    contrasts = [unlike_rim, unlike_sides, unlike(lab.mean((0, 1))), unlike(blurred(lab, 6)), busy - busy.mean()]
    contrasts += [blurred(contrast, 3) for contrast in contrasts]
    unlike_top, unlike_bottom = unlike(lab[1:2]), unlike(lab[-2:-1])
    steps = [np.tanh(np.linalg.norm(np.gradient(blurred(lab, sigma), axis=0), axis=-1) / 5) for sigma in (0.5, 2)]
    across = [np.broadcast_to(cue.mean(1, keepdims=True), cue.shape) for cue in (*steps, unlike_top, unlike_bottom)]
    planes = [*contrasts, *(central * contrast for contrast in contrasts), unlike_top, unlike_bottom, *steps, *across]
    return [10 * plane for plane in (*planes, central, y, y**2)]
