"""A scene in visual terms: blocks of colour and texture, named by a codebook and counted singly and in pairs."""

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats, Integers, Mask
from analysis.picture import Picture
from analysis.subspace import unit

GRID, BLOCK = 8, 8
TERMS = 32
MASKED = 255  # In every feature of a block that is left out.
LLOYD_ROUNDS = 6


def describe_blocks(picture: Picture, masked: Mask) -> Bytes:
    """(GRID, GRID, 7): L, a and b, then the edge energy in four directions. `masked` is (GRID, GRID)."""
    side = GRID * BLOCK
    coarse = cv2.resize(picture.rgb, (4 * side, 4 * side), interpolation=cv2.INTER_LINEAR)
    lab = cv2.cvtColor(cv2.resize(coarse, (side, side), interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2Lab)
    light = lab[..., 0].astype(np.float32)
    steps = [np.abs(np.roll(light, shift, (0, 1)) - light) for shift in ((0, 1), (1, 0), (1, 1), (1, -1))]
    energy = np.dstack(steps)
    energy[0] = energy[:, 0] = energy[:, -1] = 0  # Rolled round from the far side.
    colour, texture = (cv2.resize(maps, (GRID, GRID), interpolation=cv2.INTER_AREA) for maps in (lab, energy))
    # Scaled so that lightness, hue and texture count about alike.
    features = np.dstack([colour[..., :1] * 0.5, (colour[..., 1:] - 128.0) * 2 + 128, np.sqrt(texture) * 14])
    return np.where(masked[..., None], MASKED, features.clip(0, MASKED - 1)).astype(np.uint8)


def learn_codebook(blocks: Bytes, terms: int = TERMS) -> Floats:
    """(terms, 7), by Linde, Buzo and Gray (1980): split every codeword in two, settle them, and repeat."""
    samples = blocks[blocks[..., 0] != MASKED].astype(np.float32)
    if not len(samples):
        return np.zeros((terms, blocks.shape[-1]), np.float32)
    codebook, nudge = samples.mean(0, keepdims=True), samples.std(0) / 100
    while len(codebook) < terms:
        codebook = np.vstack([codebook - nudge, codebook + nudge])
        for _ in range(LLOYD_ROUNDS):
            members = (_nearest(samples, codebook) == np.arange(len(codebook))[:, None]).astype(np.float32)
            sizes = members.sum(1, keepdims=True)
            codebook = np.where(sizes > 0, members @ samples / sizes.clip(1), codebook)
    return np.asarray(codebook)


def count_terms(blocks: Bytes, codebook: Floats) -> Floats:
    """(photos, terms + terms²) from (photos, GRID, GRID, 7): unigrams, then bigrams of blocks that touch."""
    size = len(codebook)
    terms = np.where(blocks[..., 0] == MASKED, -1, _nearest(blocks.astype(np.float32), codebook))
    pairs = ((terms[:, :, :-1], terms[:, :, 1:]), (terms[:, :-1], terms[:, 1:]))
    bigrams = sum(_counts(np.where(np.minimum(a, b) < 0, -1, a * size + b), size * size) for a, b in pairs)
    return np.hstack([unit(np.sqrt(counts, dtype=np.float32)) for counts in (_counts(terms, size), bigrams)])


def _nearest(features: Floats, codebook: Floats) -> Integers:
    flat = features.reshape(-1, features.shape[-1])
    return np.asarray((flat @ codebook.T - (codebook**2).sum(1) / 2).argmax(1)).reshape(features.shape[:-1])


def _counts(terms: Integers, size: int) -> Integers:
    """A histogram for each photo, leaving out -1."""
    slots = terms + np.arange(len(terms))[:, None, None] * size
    return np.bincount(slots[terms >= 0], minlength=len(terms) * size).reshape(-1, size)
