"""The regions of a picture: merged by how they look and, about a vanishing point, by the planes that they lie in."""

from dataclasses import dataclass, replace

import numpy as np

from analysis import vanishing
from analysis.arrays import Bytes, Floats
from analysis.geometry import Point
from analysis.networks import backbone
from analysis.parts import polar
from analysis.parts.contours import Contours, contours
from analysis.parts.merging import RegionGraph, merge_levels
from analysis.picture import Picture
from analysis.step import Step

LEVEL = 0.5  # A border stays if it is more likely traced than not.
FINEST_LEVEL = 0.2  # Geometry has no say below this, where borders are only shading and texture.
GEOMETRIC_SHARE = 0.25  # λ in Eq. 1 of Zhou et al.
MOST_REGIONS = 256


@dataclass(frozen=True)
class Segments:
    labels: Bytes  # (height, width) in the picture's shape at reduced size: region numbers from 0, largest first.


def find_segments(picture: Picture, perspective: vanishing.Vanishing) -> Segments:
    return segmented(contours(picture), perspective.point)


def segmented(hierarchy: Contours, pole: Point | None) -> Segments:
    if pole is not None:
        hierarchy = _with_geometry(hierarchy.above(FINEST_LEVEL), pole)
    shown = hierarchy.above(LEVEL)
    while shown.count > MOST_REGIONS:
        shown = shown.above(float(np.quantile(shown.levels, 0.2, method="higher")))
    by_size = np.argsort(-np.bincount(shown.regions.ravel()), kind="stable")
    return Segments(np.argsort(by_size).astype(np.uint8).take(shown.regions))


def _with_geometry(fine: Contours, pole: Point) -> Contours:
    def distance(graph: RegionGraph) -> Floats:
        photometric = graph.borders[:, 1] / graph.borders[:, 0]
        geometric = polar.geometric_distances(graph.regions[:, 1:], graph.pairs)
        return np.asarray(GEOMETRIC_SHARE * geometric + (1 - GEOMETRIC_SHARE) * photometric)

    histograms = polar.angle_histograms(fine, np.array(pole))
    graph = RegionGraph(np.column_stack([histograms.sum(1), histograms]), fine.pairs, fine.border_sums)
    return replace(fine, levels=merge_levels(graph, distance))


STEP = Step("segments", 1, Segments, find_segments, needs=(vanishing.STEP,), models=(backbone.MODEL,))
