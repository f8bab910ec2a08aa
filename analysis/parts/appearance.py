"""What regions and their borders look like: the cues from which the photometric distance is read."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis import WORKING_SIZE
from analysis.arrays import Bytes, Floats, Integers, compiled
from analysis.networks import backbone, dense
from analysis.parts.lines import magnitudes
from analysis.parts.merging import RegionGraph, distinct_pairs, summed
from analysis.parts.watershed import basins
from analysis.picture import Picture

MAP_SIZE = WORKING_SIZE // 2
BINS = 12  # Of each histogram: L, a, b and the gradient (its direction and strength).

# Where each kind of sum starts in a region's row, after the area. The embedding runs to the end.
PERIMETER, RIM, PLACE, COLOUR, SLOPE, HISTOGRAMS, EMBEDDING = 1, 2, 3, 5, 8, 9, 9 + 4 * BINS
EMBEDDING_PARTS = (0, 4, 12, 32)  # Its axes come most telling first, and each part gives a distance.
REGION_CUES = 22

_CHROMA_BINS = np.searchsorted(128 + np.array([-24, -14, -8, -4, -1, 2, 5, 9, 15, 25, 40]), np.arange(256), "right")
_COLOUR_BINS = np.stack([np.arange(256) * BINS // 256, BINS + _CHROMA_BINS, 2 * BINS + _CHROMA_BINS])


@dataclass(frozen=True)
class Basins:
    labels: Integers  # The over-segmentation, in the picture's shape at no more than MAP_SIZE.
    graph: RegionGraph


def described_basins(picture: Picture, readout: dense.Readout) -> Basins:
    lab = np.asarray(cv2.cvtColor(picture.half, cv2.COLOR_RGB2Lab), np.uint8)
    half = np.asarray(cv2.pyrDown(lab), np.uint8)
    quarter = np.asarray(cv2.pyrDown(half), np.uint8)
    fine, middle, coarse = (_slopes(np.asarray(cv2.GaussianBlur(each, (3, 3), 0))) for each in (lab, half, quarter))
    size = lab.shape[1], lab.shape[0]
    steepness = magnitudes(fine[0], fine[1])
    relief = 8 * np.sqrt(steepness + cv2.resize(magnitudes(middle[0], middle[1]), size) / 2)
    labels = basins(np.asarray(cv2.convertScaleAbs(relief), np.uint8))
    count = int(labels.max()) + 1

    sides, places = _cracks(labels)
    pairs, borders = distinct_pairs(sides, count)
    busy = cv2.blur(cv2.resize(np.sqrt(steepness), coarse.shape[:0:-1], interpolation=cv2.INTER_AREA), (3, 3))
    texture_step = cv2.morphologyEx(busy, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    outline = dense.read_map(picture, readout["outline"], 0.7)
    planes: list[np.ndarray] = [*fine[:2], *middle[:2], *coarse[:2], busy, texture_step, outline]
    along = np.stack([np.ones(len(sides), np.float32), *(_sampled(plane, places) for plane in planes)], 1)
    crest = along[:, 1] + along[:, 2]
    along = np.column_stack([along, np.sqrt(crest), crest / (along[:, 7] ** 2 + 8)])
    border_sums = summed(along, borders, len(pairs))

    sums, overlaps = _region_sums(labels, count, lab, steepness, fine[2], _COLOUR_BINS, backbone.GRID)
    sums[:, PERIMETER] = np.bincount(sides.ravel(), minlength=count)
    regions = np.hstack([sums, overlaps @ embedding(picture, readout["embedding"])])
    # In units of a full-sized map, so that a small picture gives the same cues.
    zoom = np.float32(MAP_SIZE / max(size))
    regions *= zoom * zoom
    regions[:, PERIMETER:PLACE] /= zoom
    return Basins(labels, RegionGraph(regions, pairs, border_sums * zoom))


def embedding(picture: Picture, projection: Floats) -> Floats:
    """(patches, axes): the backbone's patches, near each other where they are of one region."""
    if backbone.features(picture) is None:
        return np.zeros((backbone.GRID**2, 0), np.float32)
    return dense.cues(picture) @ projection


def border_cues(graph: RegionGraph) -> Floats:
    """A row for each border: how its two regions differ, how large they are, and what runs along it."""
    return np.asarray(np.log(_compare(graph.regions, graph.pairs, graph.borders) + np.float32(0.02)))


@compiled
def _slopes(lab: Bytes) -> Floats:
    """(3, height, width): how steeply lightness changes, how steeply colour does, and a texture bin."""
    height, width = lab.shape[:2]
    slopes = np.empty((3, height, width), np.float32)
    for y in range(height):
        above, row, below = lab[max(y - 1, 0)], lab[y], lab[min(y + 1, height - 1)]
        for x in range(width):
            left, right = max(x - 1, 0), min(x + 1, width - 1)
            dx, dy = np.float32(row[right, 0]) - row[left, 0], np.float32(below[x, 0]) - above[x, 0]
            chroma = np.float32(0)
            for channel in (1, 2):
                u = np.float32(row[right, channel]) - row[left, channel]
                v = np.float32(below[x, channel]) - above[x, channel]
                chroma += u * u + v * v
            light = np.sqrt(dx * dx + dy * dy)
            direction = (abs(dx) > 2 * abs(dy)) + 2 * (abs(dy) > 2 * abs(dx))  # Slanted either way is one.
            slopes[0, y, x], slopes[1, y, x] = 2 * light, 6 * np.sqrt(chroma)
            slopes[2, y, x] = 3 * (int(light > 2) + int(light > 6) + int(light > 18)) + direction
    return slopes


@compiled
def _cracks(labels: Integers) -> tuple[Integers, Floats]:
    """Wherever neighbouring pixels differ: their two labels, and the place between them in fractions."""
    height, width = labels.shape
    sides, places = np.empty((2 * labels.size, 2), np.int32), np.empty((2 * labels.size, 2), np.float32)
    count = 0
    for y in range(height):
        for x in range(width):
            for v, u in ((y, min(x + 1, width - 1)), (min(y + 1, height - 1), x)):
                sides[count, 0], sides[count, 1] = labels[y, x], labels[v, u]
                places[count, 0], places[count, 1] = x + u + 1, y + v + 1
                count += labels[y, x] != labels[v, u]
    return sides[:count], np.divide(places[:count], np.array([2 * width, 2 * height], np.float32))


@compiled
def _sampled(plane: Floats, places: Floats) -> Floats:
    height, width = plane.shape
    values = np.empty(len(places), np.float32)
    for index in range(len(places)):
        x, y = max(places[index, 0] * width - 0.5, 0.0), max(places[index, 1] * height - 0.5, 0.0)
        left, top = int(x), int(y)
        right, bottom = min(left + 1, width - 1), min(top + 1, height - 1)
        upper = plane[top, left] + (x - left) * (plane[top, right] - plane[top, left])
        lower = plane[bottom, left] + (x - left) * (plane[bottom, right] - plane[bottom, left])
        values[index] = upper + (y - top) * (lower - upper)
    return values


@compiled
def _region_sums(
    labels: Integers, count: int, lab: Bytes, steepness: Floats, texture: Floats, bins: Integers, grid: int
) -> tuple[Floats, Floats]:
    """Each region's sums up to the embedding, and its area shared among the four patches about its centre."""
    height, width = labels.shape
    sums = np.zeros((count, EMBEDDING), np.float32)
    for y in range(height):
        for x in range(width):
            region = labels[y, x]
            sums[region, 0] += 1
            sums[region, RIM] += x == 0 or y == 0 or x == width - 1 or y == height - 1
            sums[region, PLACE] += x + 0.5
            sums[region, PLACE + 1] += y + 0.5
            sums[region, SLOPE] += steepness[y, x]
            sums[region, HISTOGRAMS + 3 * BINS + int(texture[y, x])] += 1
            for channel in range(3):
                sums[region, COLOUR + channel] += lab[y, x, channel]
                sums[region, HISTOGRAMS + bins[channel, lab[y, x, channel]]] += 1
    sums[:, PLACE] /= width
    sums[:, PLACE + 1] /= height
    overlaps = np.zeros((count, grid * grid), np.float32)
    for region in range(count):
        area = sums[region, 0]
        u = min(max(sums[region, PLACE] / area * grid - 0.5, 0.0), grid - 1.001)
        v = min(max(sums[region, PLACE + 1] / area * grid - 0.5, 0.0), grid - 1.001)
        for row in (int(v), int(v) + 1):
            for column in (int(u), int(u) + 1):
                overlaps[region, row * grid + column] = area * (1 - abs(u - column)) * (1 - abs(v - row))
    return sums, overlaps


@compiled
def _compare(regions: Floats, pairs: Integers, borders: Floats) -> Floats:
    means = regions * (np.float32(1) / regions[:, :1])
    cues = np.zeros((len(pairs), REGION_CUES + borders.shape[1]), np.float32)
    gaps = np.empty(regions.shape[1], np.float32)
    for border in range(len(pairs)):
        a, b = pairs[border]
        small, large = (a, b) if regions[a, 0] <= regions[b, 0] else (b, a)
        one, other, row, length = means[small], means[large], cues[border], borders[border, 0]
        for column in range(len(gaps)):
            gaps[column] = abs(one[column] - other[column])
        for side, region in enumerate((small, large)):
            row[side] = regions[region, 0]
            row[2 + side] = length / regions[region, PERIMETER]
            row[4 + side] = regions[region, RIM] / regions[region, PERIMETER]
            row[6 + side] = means[region, SLOPE] + 1
        row[8], row[9], row[10] = gaps[PLACE], gaps[PLACE + 1], one[PLACE + 1] + 0.5
        row[11], row[12], row[13] = gaps[COLOUR] + 2, gaps[COLOUR + 1] + 0.5, gaps[COLOUR + 2] + 0.5
        row[14] = one[COLOUR] + other[COLOUR] + 40
        for column in range(4 * BINS):
            row[15 + column // BINS] += gaps[HISTOGRAMS + column]
        for part in range(3):
            total = np.float32(0)
            for column in range(
                EMBEDDING + EMBEDDING_PARTS[part], min(EMBEDDING + EMBEDDING_PARTS[part + 1], len(gaps))
            ):
                total += gaps[column] * gaps[column]
            row[19 + part] = np.sqrt(total)
        row[REGION_CUES] = length
        for column in range(1, borders.shape[1]):
            row[REGION_CUES + column] = max(borders[border, column] / length + 0.2, 0.0)
    return cues
