"""How far apart the styles of sets of photos are, and a map of that."""

from collections.abc import Sequence

import numpy as np

from analysis.arrays import Floats, Integers
from analysis.subspace import unit


def similarities(fisher_vectors: Floats) -> Floats:
    """(photos, photos): cosines, once what all the photos share is taken away."""
    centred = unit(fisher_vectors - fisher_vectors.mean(0))
    return np.asarray(centred @ centred.T)


def set_distances(similarity: Floats, sets: Sequence[Integers]) -> Floats:
    """(sets, sets), from 0 to 2. Each set lists indices. Their similarities are summed, and scaled to a cosine."""
    members = np.zeros((len(sets), len(similarity)), np.float32)
    for row, indices in zip(members, sets, strict=True):
        row[indices] = 1
    sums = members @ similarity @ members.T
    lengths = np.sqrt(sums.diagonal().clip(1e-3))
    return np.asarray(np.sqrt((2 - 2 * sums / np.outer(lengths, lengths)).clip(0)) * (1 - np.eye(len(sets))))


def flat_map(distances: Floats) -> tuple[Floats, float]:
    """Classical multidimensional scaling: (sets, 2) positions, and the share of the spread that they keep."""
    squares = distances.astype(np.float64) ** 2
    products = (squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2
    spreads, axes = np.linalg.eigh(products)
    spreads, axes = spreads[::-1].clip(0), axes[:, ::-1]
    return axes[:, :2] * np.sqrt(spreads[:2]), float(spreads[:2].sum() / spreads.sum()) if spreads.any() else 1.0
