"""The boundaries that a person would trace, ranked, and the nested regions that they enclose."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analysis.arrays import Floats, Integers, compiled
from analysis.networks import dense, network
from analysis.parts.appearance import MAP_SIZE as MAP_SIZE
from analysis.parts.appearance import Basins, border_cues, described_basins
from analysis.parts.merging import RegionGraph, connected, merge_levels
from analysis.picture import Picture, shared

READOUT = "contours"


@dataclass(frozen=True)
class Contours:
    """Maps have the picture's shape, at most `MAP_SIZE` on the long side."""

    regions: Integers  # An over-segmentation, numbered from 0.
    pairs: Integers  # (borders, 2): the regions that touch.
    levels: Floats  # (borders,) 0–1: the level at which each border disappears; about the chance that it is traced.
    lengths: Floats  # (borders,) in pixels of a map of `MAP_SIZE`.

    @cached_property
    def count(self) -> int:
        return int(self.regions.max()) + 1

    @cached_property
    def strength(self) -> Floats:
        """0–1 on closed contours one pixel wide, 0 elsewhere. Above 0.5 are the main outlines."""
        return _drawn(self.regions, self.count, self.pairs, self.levels)

    @property
    def border_sums(self) -> Floats:
        """As a `RegionGraph` wants them: length, and length × level."""
        return np.column_stack([self.lengths, self.lengths * self.levels])

    def above(self, level: float) -> "Contours":
        """What is left when the borders at `level` and below have gone."""
        groups = connected(self.pairs[self.levels <= level], self.count)
        graph, _ = RegionGraph(np.zeros((self.count, 1), np.float32), self.pairs, self.border_sums).merged(groups)
        lengths, weighted = graph.borders.T
        return Contours(groups.take(self.regions), graph.pairs, weighted / lengths, lengths)


@shared
def contours(picture: Picture) -> Contours:
    readout = dense.readout_for(picture, READOUT)
    return ranked(described_basins(picture, readout), readout)


def ranked(basins: Basins, readout: dense.Readout) -> Contours:
    levels = merge_levels(basins.graph, lambda graph: network.probabilities(border_cues(graph), readout))
    return Contours(basins.labels, basins.graph.pairs, levels, basins.graph.borders[:, 0])


@compiled
def _drawn(regions: Integers, count: int, pairs: Integers, levels: Floats) -> Floats:
    table = np.zeros((count, count), np.uint8)
    for border in range(len(pairs)):
        a, b = pairs[border]
        table[a, b] = table[b, a] = np.ceil(255 * levels[border])
    height, width = regions.shape
    strength = np.empty((height, width), np.float32)
    for y in range(height):
        for x in range(width):
            here, right, below = regions[y, x], regions[y, min(x + 1, width - 1)], regions[min(y + 1, height - 1), x]
            strength[y, x] = max(table[here, right], table[here, below]) / 255
    return strength
