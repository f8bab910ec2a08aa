"""Probabilities from a few measures, by fitted logistic models."""

import numpy as np
from numpy.typing import ArrayLike

from analysis.arrays import Floats


def chances(measures: ArrayLike, weights: Floats) -> Floats:
    """One for each class, summing to 1. `weights` is (measures + 1, classes), with the biases in its last row."""
    scores = np.asarray(measures) @ weights[:-1] + weights[-1]
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def sigmoid(score: float) -> float:
    return float(0.5 + 0.5 * np.tanh(score / 2))
