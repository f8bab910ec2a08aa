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
    """(sets, sets), from the mean similarity of their photos. A set lists indices, and may share some with another.

    No photo is compared with itself, which would put small sets far from everything.
    """
    members = np.zeros((len(sets), len(similarity)), np.float32)
    for row, indices in zip(members, sets, strict=True):
        row[indices] = 1
    shared, sizes = members @ members.T, members.sum(1)
    totals = members @ similarity @ members.T - (members * similarity.diagonal()) @ members.T
    mean = totals / (np.outer(sizes, sizes) - shared)
    within = mean.diagonal()
    return np.asarray(np.sqrt((within[:, None] + within - 2 * mean).clip(0)))


def flat_map(distances: Floats) -> tuple[Floats, float]:
    """Classical multidimensional scaling: (sets, 2) positions, and the share of the spread that they keep."""
    squares = distances.astype(np.float64) ** 2
    products = (squares.mean(0) + squares.mean(1)[:, None] - squares - squares.mean()) / 2
    spreads, axes = np.linalg.eigh(products)
    spreads, axes = spreads[::-1].clip(0), axes[:, ::-1]
    return axes[:, :2] * np.sqrt(spreads[:2]), float(spreads[:2].sum() / spreads.sum()) if spreads.any() else 1.0
