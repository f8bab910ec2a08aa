"""Choosing and ordering pictures by how alike they are. `likeness` is symmetric, and higher for more alike."""

import numpy as np

from analysis.arrays import Floats


def varied(merit: Floats, likeness: Floats, count: int, caution: float = 1.0) -> list[int]:
    """Take the best, again and again, marking each down by `caution` for its closest match among those taken.

    This is maximal marginal relevance (Carbonell and Goldstein, 1998). `merit` runs from 0 to about 1. Likeness is
    rescaled so that a typical pair is 0 and a picture with itself is 1.
    """
    if not len(merit):
        return []
    typical = np.median(likeness[np.triu_indices(len(merit), 1)]) if len(merit) > 2 else likeness.min()
    redundancy = np.clip((likeness - typical) / max(likeness.max() - typical, 1e-6), 0, 1)
    worth, closest = merit.astype(float), np.zeros(len(merit))
    taken: list[int] = []
    for _ in range(min(count, len(merit))):
        taken.append(int(np.argmax(worth - caution * closest)))
        worth[taken[-1]] = -np.inf
        closest = np.maximum(closest, redundancy[taken[-1]])
    return taken


def flowing(likeness: Floats) -> list[int]:
    """An order that opens with picture 0 and makes neighbours alike. It never flows worse than the given order."""
    count = len(likeness)
    if count < 3:
        return list(range(count))
    greedy, free = [0], np.arange(count) > 0
    while free.any():
        greedy.append(int(np.argmax(np.where(free, likeness[greedy[-1]], -np.inf))))
        free[greedy[-1]] = False
    start = max(list(range(count)), greedy, key=lambda order: likeness[order[:-1], order[1:]].sum())
    # An extra last stop, equally like all, lets the ending change as any other link does.
    padded, route = np.pad(likeness.astype(float), (0, 1)), np.array([*start, count])
    improved = True
    while improved:  # Reverse any stretch whose two new links beat its two old ones (2-opt).
        improved = False
        for first in range(1, count - 1):
            before, ends, afters = route[first - 1], route[first:-1], route[first + 1 :]
            gains = padded[before, ends] + padded[route[first], afters] - padded[before, route[first]]
            gains -= padded[ends, afters]
            if gains[best := int(np.argmax(gains))] > 1e-6:
                route[first : first + best + 1] = ends[best::-1].copy()
                improved = True
    return [int(index) for index in route[:-1]]
