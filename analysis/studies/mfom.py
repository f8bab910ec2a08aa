"""Learning a keyword from a few examples: a linear discriminant trained for a maximal figure of merit (MFoM).

The figure of merit is F1, made smooth by counting each photo with a sigmoid of its score.
"""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats, Mask
from analysis.subspace import unit

BAR = 0.33  # The threshold, as a share of the score that the examples give one another.
LEAST_BAR = 0.14  # The same as a cosine, for examples that have little in common.
STEEPNESS = 6.0  # The logit of a typical example.
ROUNDS, RATE, PULL = 30, 0.5, 0.1
DOUBT = 5  # With this many rejections, what they share counts half.
REJECTED_WEIGHT = 3.0  # Each, where an example weighs 1.
OTHERS_WEIGHT = 10.0  # All together, where all the examples weigh 1.


@dataclass(frozen=True)
class Discriminant:
    weights: Floats
    bias: float

    def logits(self, vectors: Floats) -> Floats:
        """Above 0, the keyword fits."""
        return np.asarray(vectors @ self.weights + self.bias)


def learn(examples: Floats, rejected: Floats, others: Floats) -> Discriminant:
    """All are rows of unit length, centred on the library. It takes two `examples` or more.

    `others` is a sample of the untagged photos. Some of those deserve the keyword, so only the ones that are unlike the
    examples count against it.
    """
    total = examples.sum(0)
    start = unit(total)
    typical = float(np.mean((examples * unit(total - examples)).sum(1)))
    bar = max(BAR * typical, LEAST_BAR)
    slope = STEEPNESS / max(typical - bar, LEAST_BAR)

    unlike = others[others @ start < bar]
    sets = (examples, rejected, unlike)
    vectors = np.vstack(sets)
    wanted = np.arange(len(vectors)) < len(examples)
    each = np.array([1, REJECTED_WEIGHT, OTHERS_WEIGHT * len(examples) / max(len(unlike), 1)], np.float32)
    counts = each.repeat([len(rows) for rows in sets])
    # Far from the threshold the sigmoid is flat and teaches nothing, so begin by turning away from the rejected.
    astray = (rejected - np.outer(rejected @ start, start)).sum(0) / (len(rejected) + DOUBT)
    weights = start = start - astray
    for _ in range(ROUNDS):
        ascent = _f1_gradient(slope * (vectors @ weights - bar), wanted, counts) @ vectors
        weights = weights + RATE * (ascent - PULL * (weights - start))
    return Discriminant(slope * weights, -slope * bar)


def _f1_gradient(logits: Floats, wanted: Mask, counts: Floats) -> Floats:
    """By each logit, of F1 = 2 hits / (proposed + wanted)."""
    proposed = score(logits)
    hits, both = (counts * proposed)[wanted].sum(), counts @ proposed + counts[wanted].sum()
    return np.asarray(2 * (wanted * both - hits) / both**2 * counts * proposed * (1 - proposed))


def score(logits: Floats | float) -> Floats:
    """From 0 to 1; above a half, the keyword fits."""
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
