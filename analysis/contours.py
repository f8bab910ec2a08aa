"""The boundaries that a person would trace, ranked, and the nested regions that they enclose."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import higra
import numpy as np

from analysis.arrays import Floats, Integers
from analysis.picture import Picture, shared, shrunk
from analysis.watershed import basins

MAP_SIZE = 320


@dataclass(frozen=True)
class Contours:
    """Maps have the picture's shape, at most `MAP_SIZE` on the long side."""

    regions: Integers  # An over-segmentation, numbered from 0.
    pairs: Integers  # (borders, 2): the regions that touch.
    levels: Floats  # (borders,) 0–1: the level at which each border disappears.

    @cached_property
    def strength(self) -> Floats:
        """0–1 on closed contours one pixel wide, 0 elsewhere. Above 0.5 are the main outlines."""
        count = self.regions.max() + 1
        table = np.zeros((count, count), np.float32)
        table[self.pairs[:, 0], self.pairs[:, 1]] = table[self.pairs[:, 1], self.pairs[:, 0]] = self.levels
        strength = np.zeros(self.regions.shape, np.float32)
        strength[:, :-1] = table[self.regions[:, :-1], self.regions[:, 1:]]
        strength[:-1] = np.maximum(strength[:-1], table[self.regions[:-1], self.regions[1:]])
        return strength


@shared
def contours(picture: Picture) -> Contours:
    lab = cv2.cvtColor(shrunk(picture.rgb, MAP_SIZE), cv2.COLOR_RGB2Lab).astype(np.float32) * np.float32([1, 2, 2])
    slopes = []
    for sigma in (1.0, 3.0):
        smooth = cv2.GaussianBlur(lab, (0, 0), sigma)
        slopes.append(sigma * np.sqrt((cv2.Sobel(smooth, -1, 1, 0) ** 2 + cv2.Sobel(smooth, -1, 0, 1) ** 2).sum(2)))
    regions = basins(np.clip(10 * np.sqrt(slopes[0]), 0, 255).astype(np.uint8))
    if regions.max() == 0:
        return Contours(regions, np.zeros((0, 2), np.int32), np.zeros(0))
    grid = higra.get_4_adjacency_graph(regions.shape)
    graph = higra.make_region_adjacency_graph_from_labelisation(grid, regions)
    weights = higra.weight_graph(grid, slopes[0] + slopes[1], higra.WeightFunction.mean)
    means = higra.rag_accumulate_on_edges(graph, higra.Accumulators.mean, weights)
    tree, heights = higra.binary_partition_tree_average_linkage(graph, means, higra.attribute_edge_length(graph))
    levels = heights[higra.attribute_lca_map(tree)]
    pairs = np.stack(graph.edge_list(), 1)
    return Contours(graph.vertex_map.reshape(regions.shape), pairs, levels / (levels + 250))
