"""Compiled passes over chosen rows of a table of signatures. Each reads memory in order, a block of photos a time."""

import numpy as np

from analysis.arrays import Bytes, Floats, Integers, compiled

BLOCK = 4096  # Its running sums stay in the processor's nearest cache.


@compiled
def weighted_sums(table: Bytes, count: int, rows: Integers, weights: Floats) -> Floats:
    """For each of the first `count` columns: the sum over `rows` of weight × byte."""
    sums = np.zeros(count, np.float32)
    for start in range(0, count, BLOCK):
        block = sums[start : start + BLOCK]
        for index in range(len(rows)):
            values, weight = table[rows[index], start : start + BLOCK], weights[index]
            for column in range(len(block)):
                block[column] += weight * np.float32(values[column])
    return sums


@compiled
def squared_distances(table: Bytes, count: int, rows: Integers, weights: Floats, targets: Floats) -> Floats:
    """For each of `targets` (targets, rows) and the first `count` columns: the sum of weight × (byte − target)²."""
    sums = np.zeros((len(targets), count), np.float32)
    for start in range(0, count, BLOCK):
        for index in range(len(rows)):
            values, weight = table[rows[index], start : start + BLOCK], weights[index]
            for probe in range(len(targets)):
                block, target = sums[probe, start : start + BLOCK], targets[probe, index]
                for column in range(len(block)):
                    difference = np.float32(values[column]) - target
                    block[column] += weight * difference * difference
    return sums


@compiled
def rand_distances(labels: Bytes, others: Bytes, most: int) -> Floats:
    """1 − Rand index: the share of pairs of cells that one map puts in one region and the other does not.

    `labels` is (cells,) and `others` (maps, cells), both below `most`.
    """
    distances = np.zeros(len(others), np.float32)
    cells = len(labels)
    joint = np.zeros((most, most), np.int32)
    for index in range(len(others)):
        joint[:] = 0
        for cell in range(cells):
            joint[labels[cell] % most, others[index, cell] % most] += 1
        differing = 0
        for one in range(most):
            across = down = 0
            for other in range(most):
                across += joint[one, other]
                down += joint[other, one]
                differing -= 2 * joint[one, other] ** 2
            differing += across**2 + down**2
        distances[index] = differing / (cells * (cells - 1))
    return distances


def load_scans() -> None:
    """Compile them, or read them from numba's cache, so that the first search does not wait for that."""
    table, rows, weights = np.zeros((2, 2), np.uint8), np.arange(2), np.ones(2, np.float32)
    weighted_sums(table, 2, rows, weights)
    squared_distances(table, 2, rows, weights, weights[None])
    rand_distances(table[0], table, 1)
