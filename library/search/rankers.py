"""The two ways of ranking. Each draws up a shortlist from the whole table, and scores a shortlist exactly."""

from typing import Protocol

import numpy as np

from analysis import signature as fields
from analysis.arrays import Floats, Integers, Mask
from analysis.embedding import mirrored
from analysis.geometry import Point
from analysis.grouping import medoid, spread_groups
from analysis.likeness import DEFAULT, closeness
from analysis.reasons import Reason, shared_reasons, sketch_reasons
from analysis.signature import Signatures
from analysis.sketch import Sketch
from analysis.sketch_fit import Photos, angle_fits, demands_of, fit
from library.search.graph import current_graph
from library.search.table import Table
from library.search.wishes import Like

MOST_KINDS = 3
KIND_RADIUS = 0.5
GRAPH_FROM = 20_000  # In a smaller library, reading every photo is as quick, and exact.
GRAPH_MOST = 2000


class Ranker(Protocol):
    def shortlist(self, table: Table, allowed: Mask, size: int) -> Integers:
        """The columns of about `size` allowed photos, among which are the best."""

    def scores(self, signatures: Signatures) -> Floats: ...

    def reasons(self, signatures: Signatures) -> list[list[Reason]]: ...


class ExampleRanker:
    """Examples of a kind stand for their mean. A photo is as good as its likeness to the nearest kind."""

    def __init__(self, like: Like, examples: Signatures) -> None:
        self.metric = like.metric
        vectors = self.metric.vectors(examples)
        kinds = spread_groups(vectors, MOST_KINDS, KIND_RADIUS)
        self.kinds = len(kinds)
        sides = [examples, mirrored(examples)] if like.mirror else [examples]
        self.targets = np.stack([side[:, kind].mean(1) for side in sides for kind in kinds], 1)
        self.typical = [side[:, kind[medoid(vectors[kind])]] for side in sides for kind in kinds]

    def shortlist(self, table: Table, allowed: Mask, size: int) -> Integers:
        passing = np.count_nonzero(allowed)
        asked = size * table.count // passing  # The graph knows no filter, so it is asked for more.
        if self.metric is DEFAULT and passing >= GRAPH_FROM and asked * len(self.typical) <= GRAPH_MOST:
            near = current_graph().shortlist(table, self.targets, asked)
            if near is not None and np.count_nonzero(allowed[near]) >= 0.8 * size:
                return np.asarray(near[allowed[near]])
        return _least(self.metric.rough(self.targets, table.signatures, table.count).min(0), allowed, size)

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


class SketchRanker:
    """No fixed graph can serve a query that asks about a different part of the frame each time: it reads them all."""

    def __init__(self, sketch: Sketch) -> None:
        self.demands = demands_of(sketch)

    def shortlist(self, table: Table, allowed: Mask, size: int) -> Integers:
        return _least(-fit(self.demands, Photos(table.signatures, table.count)), allowed, size)

    def scores(self, signatures: Signatures) -> Floats:
        return fit(self.demands, Photos(signatures, signatures.shape[1]))

    def reasons(self, signatures: Signatures) -> list[list[Reason]]:
        return sketch_reasons(self.demands, signatures)


def matching_triangles(sketch: Sketch, signatures: Signatures) -> list[list[Point] | None]:
    """For each photo, the triangle that answers the sketch's angle, if one does."""
    fits, points = angle_fits(sketch, signatures), fields.TRIANGLES.read(signatures).astype(float).round(3)
    return [
        [Point(*point) for point in points[best, :, :, column].tolist()] if fits[best, column] > 0.05 else None
        for column, best in enumerate(fits.argmax(0))
    ]


def _least(values: Floats, allowed: Mask, size: int) -> Integers:
    columns = np.flatnonzero(allowed)
    return np.sort(columns[np.argpartition(values[columns], size - 1)[:size]])
