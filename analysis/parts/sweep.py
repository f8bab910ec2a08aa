"""Averages along every straight line that crosses a map from left to right."""

import cv2
import numpy as np

from analysis.arrays import Floats, Integers, compiled


def line_means(planes: Floats, rises: Integers) -> Floats:
    """`planes` is (planes, rows, columns), and the result (planes, rises, rows).

    A line passes through the given row at the middle and ends `rise` rows higher on the right than on the left.
    Beyond the frame it counts 0.
    """
    columns = planes.shape[2]
    shifts = np.rint(np.outer(rises, 0.5 - (np.arange(columns) + 0.5) / columns)).astype(np.int64)
    return _shifted_sums(np.ascontiguousarray(planes.transpose(0, 2, 1) / columns, np.float32), shifts)


def colour_steps(colours: Floats, half_strength: float) -> Floats:
    """(3, rows, columns): the change of colour down a picture, levelled to less than 1 so that a hazy edge counts too.

    Steps keep their signs, so that along a straight edge they add up and in texture they cancel.
    """
    steps = np.asarray(cv2.Sobel(colours, cv2.CV_32F, 0, 1, ksize=1)).transpose(2, 0, 1).copy()
    return np.asarray(steps / (np.sqrt((steps**2).sum(0)) + half_strength))


@compiled
def _shifted_sums(columns: Floats, shifts: Integers) -> Floats:
    planes, count, rows = columns.shape
    sums = np.zeros((planes, len(shifts), rows), np.float32)
    for plane in range(planes):
        for line in range(len(shifts)):
            for column in range(count):
                shift = shifts[line, column]
                source = columns[plane, column, max(shift, 0) : max(rows + min(shift, 0), 0)]
                target = sums[plane, line, max(-shift, 0) :]
                for row in range(len(source)):
                    target[row] += source[row]
    return sums
