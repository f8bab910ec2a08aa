"""SymPaD, the symbolic patch descriptor (Aslan et al., 2015): how often each primitive shape occurs in a picture."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from analysis.arrays import Bytes, Floats, Integers, compiled
from analysis.parts.shape_dictionary import DICTIONARY, PATCH, Shape
from analysis.picture import Picture, shrunk
from analysis.step import Step

SHAPES: tuple[str, ...] = ("flat", *(shape.name for shape in DICTIONARY))
FLAT = 0

SIZE, SAMPLES = 256, 64  # Pixels and patches along the long side, at most.
SCALES, RANKS, GRID = 2, 4, 4
BITS = 256
MARGIN = 12  # Grey levels by which a BRIEF test must win; else grain would give a clear sky a shape.
FLAT_BITS = 16  # A patch that passes fewer tests is flat.


@dataclass(frozen=True)
class Sympad:
    histogram: Floats  # SCALES × RANKS × shapes other than flat. Each scale sums to 1 / SCALES, or 0 if it is all flat.
    grid: Floats  # (4, 4, len(SHAPES)): each cell's share of each shape.
    shapes: Bytes  # A small map of indices into SHAPES.


@dataclass(frozen=True)
class Codebook:
    tests: Integers  # (2, BITS): the pixels that each BRIEF test compares.
    prototypes: Integers  # (shapes, 4, varieties): BRIEF codes, as 64-bit words.


def find_sympad(picture: Picture) -> Sympad:
    return describe(picture, codebook())


def describe(picture: Picture, book: Codebook) -> Sympad:
    pyramid = [shrunk(picture.grey, SIZE)]
    while len(pyramid) < SCALES:
        pyramid.append(np.asarray(cv2.pyrDown(pyramid[-1])))
    labels = [_ranked_shapes(grey, book) for grey in pyramid]
    histogram = np.concatenate([_rank_pooled(ranks, len(book.prototypes)) for ranks in labels]) / SCALES
    nearest = np.ascontiguousarray(labels[0][..., 0])
    return Sympad(histogram.astype(np.float32), _grid_pooled(nearest), nearest)


@cache
def codebook(dictionary: tuple[Shape, ...] = DICTIONARY, seed: int = 0) -> Codebook:
    # NumPy promises that this generator's numbers never change, so stored descriptors stay comparable.
    random = np.random.RandomState(seed)
    tests = random.randint(PATCH * PATCH, size=(2, BITS))
    codes = [_brief(shape.patches(random).reshape(-1, PATCH * PATCH).T, tests).T for shape in dictionary]
    return Codebook(tests, np.ascontiguousarray(codes))


def _ranked_shapes(grey: Bytes, book: Codebook) -> Bytes:
    """(rows, columns, RANKS): the shapes most like each sampled patch."""
    stride = -(-max(grey.shape) // SAMPLES)
    windows = sliding_window_view(np.pad(grey, PATCH // 2, "edge"), (PATCH, PATCH))
    top, left = ((length - 1) % stride // 2 for length in grey.shape)
    windows = windows[top::stride, left::stride]
    codes = _brief(windows.transpose(2, 3, 0, 1).reshape(PATCH * PATCH, -1), book.tests)
    return _nearest_shapes(codes, book.prototypes).reshape(*windows.shape[:2], RANKS)


def _brief(patches: Bytes, tests: Integers) -> Integers:
    """Patches (PATCH², count) to their BRIEF codes (count, 4) (Calonder et al., 2010)."""
    lowered = np.maximum(patches, MARGIN) - MARGIN
    passed = (lowered[tests[0]] > patches[tests[1]]).reshape(BITS // 8, 8, -1)
    # As np.packbits, which is ten times slower across rows.
    packed = (passed.view(np.uint8) * (1 << np.arange(8, dtype=np.uint8))[:, None]).sum(1, dtype=np.uint8)
    return np.ascontiguousarray(packed.T).view(np.uint64)


@compiled
def _ones(word: np.uint64) -> np.uint64:
    """The number of set bits. The compiler knows this idiom, and uses the processor's own instruction."""
    word = word - ((word >> np.uint64(1)) & np.uint64(0x5555555555555555))
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)


@compiled
def _nearest_shapes(codes: Integers, prototypes: Integers) -> Bytes:
    """Ranks shapes by the Hamming distance to their nearest prototype. A flat patch is flat at every rank."""
    ranked = np.full((len(codes), RANKS), FLAT, np.uint8)
    distances = np.empty(len(prototypes), np.uint64)
    for patch in range(len(codes)):
        a, b, c, d = codes[patch]
        if _ones(a) + _ones(b) + _ones(c) + _ones(d) < FLAT_BITS:
            continue
        for shape in range(len(prototypes)):
            least = np.uint64(BITS)
            for variety in range(prototypes.shape[2]):
                distance = _ones(a ^ prototypes[shape, 0, variety]) + _ones(b ^ prototypes[shape, 1, variety])
                distance += _ones(c ^ prototypes[shape, 2, variety]) + _ones(d ^ prototypes[shape, 3, variety])
                least = min(least, distance)
            distances[shape] = least
        for rank in range(RANKS):
            nearest = distances.argmin()
            ranked[patch, rank] = 1 + nearest
            distances[nearest] = BITS + 1
    return ranked


def _rank_pooled(ranks: Bytes, shape_count: int) -> Floats:
    counts = np.concatenate([np.bincount(rank, minlength=1 + shape_count)[1:] for rank in ranks.reshape(-1, RANKS).T])
    return np.asarray(counts / max(counts.sum(), 1))


def _grid_pooled(shapes: Bytes) -> Floats:
    # Each label is repeated GRID times along both axes, so that any size of map divides evenly into cells.
    rows, columns = shapes.shape
    cells = shapes.repeat(GRID, 0).repeat(GRID, 1).reshape(GRID, rows, GRID, columns).swapaxes(1, 2)
    counts = [np.bincount(cell, minlength=len(SHAPES)) for cell in cells.reshape(GRID * GRID, -1)]
    return (np.reshape(counts, (GRID, GRID, -1)) / shapes.size).astype(np.float32)


STEP = Step("sympad", 1, Sympad, find_sympad)
