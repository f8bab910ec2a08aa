"""Hierarchical segmentation: merge the most alike neighbours, measure again, repeat (Zhou et al., section 3.1)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats, Integers, compiled

SHARE_A_ROUND = 0.2  # Of the borders. Merging many at once makes the rounds few.
ONE_AT_A_TIME_BELOW = 30  # Borders.


@dataclass(frozen=True)
class RegionGraph:
    """Regions and their borders, each described by sums over its pixels, so that merging is adding."""

    regions: Floats  # (regions, sums); the first sum is the area.
    pairs: Integers  # (borders, 2)
    borders: Floats  # (borders, sums); the first sum is the length.

    def merged(self, groups: Integers) -> tuple["RegionGraph", Integers]:
        """The graph of `groups`, a number from 0 for each region; and each border's place in it, or -1."""
        count = int(groups.max()) + 1
        pairs, places = distinct_pairs(groups[self.pairs], count)
        regions = summed(self.regions, groups, count)
        return RegionGraph(regions, pairs, summed(self.borders, places, len(pairs))), places


def merge_levels(graph: RegionGraph, distance: Callable[[RegionGraph], Floats]) -> Floats:
    """The distance at which each border disappears. No region forms at a lower level than its parts did."""
    levels = np.zeros(len(graph.pairs), np.float32)
    heights = np.zeros(len(graph.regions), np.float32)
    standing: Integers = np.arange(len(graph.pairs))  # The first graph's borders that are left,
    places = standing  # and where each is in the present one.
    while count := len(graph.pairs):
        distances = distance(graph)
        lowest = np.argsort(distances, kind="stable")[: 1 + int(SHARE_A_ROUND * max(0, count - ONE_AT_A_TIME_BELOW))]
        groups, heights = _merge_round(graph.pairs[lowest], distances[lowest], graph.regions[:, 0].copy(), heights)
        levels[standing] = heights[groups[graph.pairs[places, 0]]]
        graph, moved = graph.merged(groups)
        places = moved[places]
        standing, places = standing[places >= 0], places[places >= 0]
    return levels


@compiled
def connected(pairs: Integers, count: int) -> Integers:
    """A number from 0 for each of `count` regions, shared by those that `pairs` link."""
    parents = np.arange(count)
    for border in range(len(pairs)):
        a, b = pairs[border]
        while parents[a] != a:
            a = parents[a]
        while parents[b] != b:
            b = parents[b]
        parents[max(a, b)] = min(a, b)
    groups, found = np.empty(count, np.int32), 0
    for region in range(count):
        groups[region] = found if parents[region] == region else groups[parents[region]]
        found += parents[region] == region
    return groups


@compiled
def summed(rows: Floats, groups: Integers, count: int) -> Floats:
    """(count, columns): the sum of each group's rows. Rows of group -1 are left out."""
    sums = np.zeros((count, rows.shape[1]), np.float32)
    for index in range(len(groups)):
        if groups[index] >= 0:
            total, row = sums[groups[index]], rows[index]
            for column in range(len(row)):
                total[column] += row[column]
    return sums


@compiled
def distinct_pairs(pairs: Integers, count: int) -> tuple[Integers, Integers]:
    """Each pair of different regions once, and the place of each of `pairs` among them, or -1."""
    distinct, places = np.empty((len(pairs), 2), np.int32), np.full(len(pairs), -1, np.int32)
    newest, older, found = np.full(count, -1, np.int32), np.empty(len(pairs), np.int32), 0  # A linked list a region.
    for index in range(len(pairs)):
        low, high = min(pairs[index, 0], pairs[index, 1]), max(pairs[index, 0], pairs[index, 1])
        if low == high:
            continue
        place = newest[high]
        while place >= 0 and distinct[place, 0] != low:
            place = older[place]
        if place < 0:
            place, found = found, found + 1
            distinct[place, 0], distinct[place, 1] = low, high
            older[place], newest[high] = newest[high], place
        places[index] = place
    return distinct[:found], places


@compiled
def _merge_round(pairs: Integers, distances: Floats, areas: Floats, heights: Floats) -> tuple[Integers, Floats]:
    """Merge `pairs` in order, but for those whose distance an earlier merge has put out of date."""
    growth = np.zeros(len(areas))
    taken = np.zeros(len(pairs), np.bool_)
    for index in range(len(pairs)):
        a, b = pairs[index]
        small, large = (a, b) if areas[a] <= areas[b] else (b, a)
        if growth[small] == 0 and growth[large] < 0.3 * areas[large]:
            taken[index] = True
            growth[large] += areas[small]
            growth[small] = np.inf
    groups = connected(pairs[taken], len(areas))
    raised = np.zeros(groups.max() + 1, np.float32)
    for region, group in enumerate(groups):
        raised[group] = max(raised[group], heights[region])
    for merge in np.flatnonzero(taken):
        group = groups[pairs[merge, 0]]
        raised[group] = max(raised[group], distances[merge])
    return groups, raised
