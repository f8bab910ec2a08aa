"""How well a feature separates two sets of photos, by the line between their means (Flom, "Books and Sunsets")."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analysis.arrays import Floats, Integers

SPLITS, TEST_SHARE = 1000, 0.2
FEWEST = 5  # Photos in a set: four to learn from and one to test.


@dataclass(frozen=True)
class Separation:
    positions: tuple[Floats, Floats]  # Each set's photos on the line: 0 at the first set's mean, 1 at the second's.
    right: tuple[float, float]  # The share of each set's test photos that fell on its own side.
    accuracy: float  # The same over both sets.
    deviation: float  # Of the accuracy, from split to split.


def separate(first: Floats, second: Floats) -> Separation:
    """Each is (photos, features). Every split holds back a fifth of each set."""
    origin = first.mean(0, dtype=np.float64)
    sets = [(rows - origin).astype(np.float32) for rows in (first, second)]
    held = _held_back(len(first), len(second))
    start, end = (split.learning_weights @ rows for rows, split in zip(sets, held, strict=True))
    line = end - start
    middle = ((start + end) / 2 * line).sum(1, keepdims=True)
    beyond = [(line @ rows.T).take(split.tested) > middle for rows, split in zip(sets, held, strict=True)]
    accuracies = np.hstack([~beyond[0], beyond[1]]).mean(1)

    whole = sets[1].mean(0)
    length = float(whole @ whole)
    on_line = [rows @ whole / length if length > 1e-18 else np.full(len(rows), 0.5) for rows in sets]
    right = 1 - float(beyond[0].mean()), float(beyond[1].mean())
    return Separation((on_line[0], on_line[1]), right, float(accuracies.mean()), float(accuracies.std()))


@dataclass(frozen=True)
class _Splits:
    """Of one set."""

    learning_weights: Floats  # (SPLITS, photos): times the features, the mean of those that are not held back.
    tested: Integers  # (SPLITS, photos held back): their places in a flattened (SPLITS, photos).


@lru_cache(maxsize=1)  # Every feature is tried on the same splits.
def _held_back(*counts: int) -> list[_Splits]:
    random, splits = np.random.default_rng(0), []
    for count in counts:
        held = max(round(TEST_SHARE * count), 1)
        lots = random.random((SPLITS, count), np.float32)
        tested = np.argpartition(lots, held)[:, :held] + count * np.arange(SPLITS)[:, None]
        weights = np.full_like(lots, 1 / (count - held))
        weights.put(tested, 0)
        splits.append(_Splits(weights, tested))
    return splits
