"""Over-segmentation: the basins of a relief, flooded from its local minima (Meyer's watershed)."""

import cv2
import numpy as np

from analysis.arrays import Bytes, Integers, compiled

SEED_SPACING = 7
MOST_BASINS = 4000  # A photo has about a thousand.


def basins(relief: Bytes) -> Integers:
    """Connected regions, numbered from 0, whose borders follow the ridges of `relief`."""
    lowest = cv2.erode(relief, np.ones((SEED_SPACING, SEED_SPACING), np.uint8))
    minima = (relief == lowest).astype(np.uint8)
    count, seeds = cv2.connectedComponents(minima, connectivity=4)
    while count > MOST_BASINS:  # A fine regular pattern ties everywhere: let its minima run together.
        minima = np.asarray(cv2.dilate(minima, np.ones((3, 3), np.uint8)), np.uint8)
        count, seeds = cv2.connectedComponents(minima, connectivity=4)
    return _flood(relief.ravel(), seeds.ravel() - 1, relief.shape[1]).reshape(relief.shape)


@compiled
def _flood(relief: Bytes, labels: Integers, width: int) -> Integers:
    """Give each pixel labelled -1 the label that reaches it first. Each height has its own queue, a linked list."""
    first, last = np.full(256, -1, np.int32), np.full(256, -1, np.int32)
    following = np.full(len(labels), -1, np.int32)

    def enqueue(pixel: int, height: int) -> None:
        if first[height] < 0:
            first[height] = pixel
        else:
            following[last[height]] = pixel
        last[height] = pixel

    for seed in range(len(labels)):
        if labels[seed] >= 0:
            enqueue(seed, relief[seed])
    for height in range(256):
        pixel = first[height]
        while pixel >= 0:
            column = pixel % width
            left, right = pixel - (column > 0), pixel + (column < width - 1)
            for neighbour in (left, right, pixel - width, pixel + width):
                if 0 <= neighbour < len(labels) and labels[neighbour] < 0:
                    labels[neighbour] = labels[pixel]
                    enqueue(neighbour, max(height, relief[neighbour]))
            pixel = following[pixel]
    return labels
