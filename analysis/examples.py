"""Ranking by likeness to one example or to several."""

import numpy as np

from analysis.arrays import Floats
from analysis.embedding import mirrored
from analysis.grouping import medoid, spread_groups
from analysis.likeness import DEFAULT, Metric, closeness
from analysis.reasons import Reason, shared_reasons
from analysis.signature import Signatures

MOST_KINDS = 3
KIND_RADIUS = 0.3


class Examples:
    """Examples of a kind stand for their mean. A photo is as good as its likeness to the nearest kind."""

    def __init__(self, examples: Signatures, metric: Metric = DEFAULT, mirror: bool = False) -> None:
        self.metric = metric
        vectors = metric.vectors(examples)
        kinds = spread_groups(vectors, MOST_KINDS, KIND_RADIUS)
        self.kinds = len(kinds)
        sides = [examples, mirrored(examples)] if mirror else [examples]
        self.targets = np.stack([side[:, kind].mean(1) for side in sides for kind in kinds], 1)
        # Eq. 6 needs a real photo's regions, not a mean.
        self.typical = [side[:, kind[medoid(vectors[kind])]] for side in sides for kind in kinds]

    def scores(self, signatures: Signatures) -> Floats:
        return closeness(self._distances(signatures).min(0))

    def reasons(self, signatures: Signatures) -> list[list[Reason]]:
        nearest = self._distances(signatures).argmin(0)
        found: dict[int, list[Reason]] = {}
        for target in np.unique(nearest):
            columns = np.flatnonzero(nearest == target)
            shared = shared_reasons(self.typical[target], signatures[:, columns], self.metric)
            flipped = [Reason("mirrored")] if target >= self.kinds else []
            found |= {column: flipped + reasons for column, reasons in zip(columns.tolist(), shared, strict=True)}
        return [found[column] for column in range(len(nearest))]

    def _distances(self, signatures: Signatures) -> Floats:
        exact = [self.metric.equation_six(example, signatures) for example in self.typical]
        return self.metric.rough(self.targets, signatures, signatures.shape[1]) + np.array(exact)
