"""The picture as a quick drawing: where its contours run and which way, and its colours in a few patches."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Floats, Integers
from analysis.networks import backbone, dense
from analysis.parts.contours import contours
from analysis.picture import Picture
from analysis.step import Step

CELLS, DIRECTIONS = 12, 6
PATCHES = 4
FAINTEST = 0.05


@dataclass(frozen=True)
class Outline:
    ink: Floats  # (DIRECTIONS, CELLS, CELLS): see `ink_map`.
    colours: Floats  # (3, PATCHES, PATCHES) in CIELAB.


def find_outline(picture: Picture) -> Outline:
    strength = contours(picture).strength
    height, width = strength.shape
    rows, columns = np.nonzero(strength > FAINTEST)
    smooth = cv2.GaussianBlur(strength, (0, 0), 1.2)
    dx, dy = cv2.Sobel(smooth, -1, 1, 0) * width, cv2.Sobel(smooth, -1, 0, 1) * height
    cosine, sine = (cv2.blur(product, (7, 7))[rows, columns] for product in (dy * dy - dx * dx, -2 * dx * dy))
    angles = np.arctan2(sine, cosine) / 2
    # A slanting contour covers more pixels for its length than a level one.
    lengths = 1 / (np.abs(np.cos(angles)) * width + np.abs(np.sin(angles)) * height)
    places = np.stack([(columns + 0.5) / width, (rows + 0.5) / height], 1)
    ink = ink_map(places, angles, lengths * strength[rows, columns] ** 2)
    colours = cv2.resize(dense.colours(picture), (PATCHES, PATCHES), interpolation=cv2.INTER_AREA)
    return Outline(ink.astype(np.float16), colours.transpose(2, 0, 1).astype(np.float16))


def ink_map(places: Floats, angles: Floats, lengths: Floats) -> Floats:
    """How much line of each direction lies about each cell, in cell widths, with the frame squeezed to a square.

    Each piece of line is shared among the nearest cells and directions, so that a small shift changes little.
    """
    x, y = np.clip(places.T * CELLS - 0.5, 0, CELLS - 1)
    (turns, along), (rows, down), (columns, across) = map(_either_side, (angles * DIRECTIONS / np.pi, y, x))
    bins = ((turns % DIRECTIONS)[:, None, None] * CELLS + (rows % CELLS)[:, None]) * CELLS + columns % CELLS
    shares = (along * lengths * CELLS)[:, None, None] * down[:, None] * across
    ink = np.bincount(bins.ravel(), shares.ravel(), DIRECTIONS * CELLS * CELLS)
    return ink.reshape(DIRECTIONS, CELLS, CELLS).astype(np.float32)


def _either_side(positions: Floats) -> tuple[Integers, Floats]:
    """(2, positions): the whole numbers below and above each, and how near it is to them."""
    wholes = np.floor(positions) + np.array([[0], [1]])
    return wholes.astype(np.intp), 1 - np.abs(positions - wholes)


STEP = Step("outline", 1, Outline, find_outline, models=(backbone.MODEL,))
