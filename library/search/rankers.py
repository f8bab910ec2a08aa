"""The two ways of ranking. Each draws up a shortlist from the whole table, and scores a shortlist exactly."""

from typing import Protocol

import numpy as np

from analysis.arrays import Floats, Integers, Mask
from analysis.examples import Examples
from analysis.likeness import DEFAULT
from analysis.reasons import Reason, sketch_reasons
from analysis.signature import Signatures
from analysis.sketch import Sketch
from analysis.sketch_fit import Photos, demands_of, fit
from library.search.graph import current_graph
from library.search.table import Table

GRAPH_FROM = 20_000  # In a smaller library, reading every photo is as quick, and exact.
GRAPH_MOST = 2000


class Ranker(Protocol):
    def shortlist(self, table: Table, allowed: Mask, size: int) -> Integers:
        """The columns of about `size` allowed photos, among which are the best."""

    def scores(self, signatures: Signatures) -> Floats: ...

    def reasons(self, signatures: Signatures) -> list[list[Reason]]: ...


class ExampleRanker(Examples):
    def shortlist(self, table: Table, allowed: Mask, size: int) -> Integers:
        passing = np.count_nonzero(allowed)
        asked = size * table.count // passing  # The graph knows no filter, so it is asked for more.
        if self.metric is DEFAULT and passing >= GRAPH_FROM and asked * len(self.typical) <= GRAPH_MOST:
            near = current_graph().shortlist(table, self.targets, asked)
            if near is not None and np.count_nonzero(allowed[near]) >= 0.8 * size:
                return np.asarray(near[allowed[near]])
        return _least(self.metric.rough(self.targets, table.signatures, table.count).min(0), allowed, size)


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


def _least(values: Floats, allowed: Mask, size: int) -> Integers:
    columns = np.flatnonzero(allowed)
    return np.sort(columns[np.argpartition(values[columns], size - 1)[:size]])
