"""Sorting compositions into groups: near-duplicates, and kinds."""

import numpy as np

from analysis import signature as fields
from analysis.arrays import Floats, Integers
from analysis.signature import Signatures

# Two frames of a burst show the same thing in the same light; distances in units of these add up to less than 1.
_BURST = (
    (fields.CONTENT, 0.55),
    (fields.HUES, 0.35),
    (fields.LIGHTNESS, 0.7),
    (fields.LINES, 0.8),
    (fields.ASPECT, 0.6),
)


def pairwise(vectors: Floats, others: Floats) -> Floats:
    """Squared distances, (vectors, others)."""
    squares = (vectors**2).sum(1)[:, None] + (others**2).sum(1)
    return np.asarray(np.maximum(squares - 2 * vectors @ others.T, 0))


def medoid(vectors: Floats) -> int:
    return int(((vectors - vectors.mean(0)) ** 2).sum(1).argmin())


def near_duplicates(signatures: Signatures, most: int) -> list[Integers]:
    """The first `most` groups of columns. Each is led by the first column that no earlier group took."""
    parts = [signatures[field.rows].T * np.float32(field.step / reach) for field, reach in _BURST]
    vectors = np.concatenate(parts, axis=1)
    vectors -= vectors.mean(0)
    squares = (vectors**2).sum(1)
    # Without the backbone, nothing is known of the content, and the rest must agree far more closely.
    reaches = np.where(np.ptp(signatures[fields.CONTENT.rows], axis=0) > 0, 1, 0.1)
    free = np.ones(len(vectors), bool)
    groups: list[Integers] = []
    while len(groups) < most and free.any():
        leader = free.argmax()
        groups.append(
            np.flatnonzero(free & (squares + squares[leader] - 2 * (vectors @ vectors[leader]) < reaches[leader]))
        )
        free[groups[-1]] = False
    return groups


def spread_groups(vectors: Floats, most: int, radius: float) -> list[Integers]:
    """At most `most` groups, by k-means, and no more than it takes to bring all within a squared `radius` of a mean.

    Seeds are taken furthest first, so the result is the same each time. Groups come in order of their first member.
    """
    means = vectors.mean(0, keepdims=True)
    nearest = np.zeros(len(vectors), np.intp)
    for _ in range(most - 1):
        distances = pairwise(vectors, means).min(1)
        if distances.max() <= radius:
            break
        means = np.concatenate([means, vectors[distances.argmax(), None]])
        for _ in range(4):
            nearest = pairwise(vectors, means).argmin(1)
            means = np.stack([vectors[nearest == group].mean(0) for group in np.unique(nearest)])
    return [np.flatnonzero(nearest == group) for group in dict.fromkeys(nearest.tolist())]
