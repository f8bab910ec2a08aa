"""The compiled heart of the crop search: what is wrong with a crop, what it is worth, and which to try.

A box here is (left, top, right, bottom). One scan serves both the rough pass over a whole library and the fine pass
over a shortlist; only its maps and its number of steps differ.
"""

import math
from typing import NamedTuple

from analysis.arrays import Bytes, Floats, Integers, inlined

# Faults, as bits. Each for the subject is followed by the same for a face.
CUT, COVERED, IN_GUTTER, BUSY, MISPLACED, TOO_SMALL = 1, 4, 16, 64, 128, 256

LEAST_QUIET, QUIET_ENOUGH = 0.7, 0.95
FARTHEST = 0.1  # How far from its mark the subject or vanishing point may lie, as a share of the slot.
TIGHTEST = 0.45  # As a share of the widest crop's width. Any tighter, and it is another picture.
ROOM = 0.05  # Wanted between the crop's edge and what must be kept.
HEAD = (0.2, 0.4, 0.2, 0.15)  # How far hair and chin reach past a face's box, as shares of it.
SLACK = 1e-6

# What a crop gains, at most, for each virtue, and loses for missing a mark.
SOUND, CALM, ROOMY, WIDE, LOOKED_AT, MISSED = 0.3, 0.3, 0.1, 0.2, 0.2, 0.25
MOST_WORTH = SOUND + CALM + ROOMY + WIDE  # Before `weigh_gaze`.

Edges = tuple[float, float, float, float]


class Plan(NamedTuple):
    """A slot, as numbers."""

    aspect: float
    least_width: float
    headlines: Floats  # (n, 4)
    gutters: Floats  # (0 or 1, 4)
    marks: Floats  # (2, 2): for the subject and the vanishing point; NaN where there is none.


@inlined
def head_of(left: float, top: float, width: float, height: float) -> Edges:
    right, bottom = left + (1 + HEAD[2]) * width, top + (1 + HEAD[3]) * height
    return max(left - HEAD[0] * width, 0.0), max(top - HEAD[1] * height, 0.0), min(right, 1.0), min(bottom, 1.0)


@inlined
def accumulate(grid: Bytes, sums: Floats) -> None:
    """Make `sums`, whose first row and column are 0, the integral of `grid` read as 0–1 over a unit square."""
    scale = 1 / (255 * grid.size)
    for row in range(grid.shape[0]):
        running = 0
        for column in range(grid.shape[1]):
            running += grid[row, column]
            sums[row + 1, column + 1] = sums[row, column + 1] + running * scale


@inlined
def _up_to(sums: Floats, x: float, y: float) -> float:
    rows, columns = sums.shape[0] - 1, sums.shape[1] - 1
    row, column = min(int(y * rows), rows - 1), min(int(x * columns), columns - 1)
    down, across = y * rows - row, x * columns - column
    upper = sums[row, column] + across * (sums[row, column + 1] - sums[row, column])
    lower = sums[row + 1, column] + across * (sums[row + 1, column + 1] - sums[row + 1, column])
    return float(upper + down * (lower - upper))


@inlined
def total(sums: Floats, box: Edges) -> float:
    left, top, right, bottom = box
    return _up_to(sums, right, bottom) - _up_to(sums, left, bottom) - _up_to(sums, right, top) + _up_to(sums, left, top)


@inlined
def _placed(boxes: Floats, index: int, crop: Edges) -> Edges:
    """Where one of the slot's boxes falls in the picture."""
    x, y, w, h = crop[0], crop[1], crop[2] - crop[0], crop[3] - crop[1]
    return x + boxes[index, 0] * w, y + boxes[index, 1] * h, x + boxes[index, 2] * w, y + boxes[index, 3] * h


@inlined
def _touched(box: Edges, kept: Floats) -> int:
    """1 if it touches the subject, plus 2 if it touches a face."""
    found = 0
    for i in range(len(kept)):
        if box[0] < kept[i, 2] and kept[i, 0] < box[2] and box[1] < kept[i, 3] and kept[i, 1] < box[3]:
            found |= 2 if i else 1
    return found


@inlined
def judge(plan: Plan, width: float, kept: Floats, points: Floats, quiet: Floats, crop: Edges) -> tuple[int, float]:
    """A crop's faults, and its worth if it has none.

    `kept` is the subject's box (NaN if there is none) and then each head's. `points` are the subject's centre and the
    vanishing point. `quiet` is an integral, and `width` the picture's in pixels.
    """
    left, top, right, bottom = crop
    w, h = right - left, bottom - top
    faults, room, miss, quietness = 0, ROOM, 0.0, QUIET_ENOUGH
    if w * width < plan.least_width - 0.5:
        faults |= TOO_SMALL
    for i in range(len(kept)):
        if not math.isnan(kept[i, 0]):
            for side, gap in enumerate((kept[i, 0] - left, kept[i, 1] - top, right - kept[i, 2], bottom - kept[i, 3])):
                if gap < -SLACK:
                    faults |= 2 * CUT if i else CUT
                if SLACK < crop[side] < 1 - SLACK:  # At the picture's own edge, the photographer chose.
                    room = min(room, gap / (h if side % 2 else w))
    for i in range(len(plan.gutters)):
        faults |= IN_GUTTER * _touched(_placed(plan.gutters, i, crop), kept)
    for i in range(2):
        if not math.isnan(plan.marks[i, 0]):
            across, down = (points[i, 0] - left) / w - plan.marks[i, 0], (points[i, 1] - top) / h - plan.marks[i, 1]
            distance = math.sqrt(across * across + down * down)
            if distance <= FARTHEST:
                miss = max(miss, distance)
            else:
                faults |= MISPLACED
    for i in range(len(plan.headlines)):
        box = _placed(plan.headlines, i, crop)
        faults |= COVERED * _touched(box, kept)
        quietness = min(quietness, total(quiet, box) / ((box[2] - box[0]) * (box[3] - box[1])))
    if quietness < LEAST_QUIET:
        faults |= BUSY
    calm = (quietness - LEAST_QUIET) / (QUIET_ENOUGH - LEAST_QUIET)
    return faults, SOUND + CALM * calm + ROOMY * room / ROOM - MISSED * miss / FARTHEST


@inlined
def _span(plan: Plan, kept: Floats, points: Floats, axis: int, length: float) -> tuple[float, float]:
    """From where to where a crop of this length may start, if it is to hold all that is kept and meet the marks."""
    first, last = 0.0, 1 - length
    for i in range(len(kept)):
        if not math.isnan(kept[i, 0]):
            first, last = max(first, kept[i, axis + 2] - length), min(last, kept[i, axis])
    for i in range(2):
        if not math.isnan(plan.marks[i, 0]):
            ideal, leeway = points[i, axis] - plan.marks[i, axis] * length, 0.9 * FARTHEST * length
            if math.isnan(ideal):
                return 1.0, 0.0
            first, last = max(first, ideal - leeway), min(last, ideal + leeway)
    return first, last


@inlined
def _widths(plan: Plan, size: Integers) -> tuple[float, float]:
    """Of the widest and the tightest crop, as shares of the picture's width."""
    widest = min(1.0, plan.aspect * size[1] / size[0])
    return widest, max(TIGHTEST * widest, plan.least_width / size[0])


@inlined
def _zoomed(plan: Plan, size: Integers, zoom: float) -> tuple[float, float]:
    """A crop's width and height, from the widest at a `zoom` of 0 to the tightest at 1."""
    widest, tightest = _widths(plan, size)
    w = widest + (tightest - widest) * zoom * math.sqrt(zoom)
    return w, min(1.0, w * size[0] / (plan.aspect * size[1]))


@inlined
def can_frame(plan: Plan, size: Integers, kept: Floats, points: Floats, steps: int) -> bool:
    """Whether `scan` would have any crop to try. This needs no map."""
    for zoom in range(steps):
        w, h = _zoomed(plan, size, zoom / (steps - 1))
        first_x, last_x = _span(plan, kept, points, 0, w)
        first_y, last_y = _span(plan, kept, points, 1, h)
        if first_x <= last_x + SLACK and first_y <= last_y + SLACK:
            return True
    return False


@inlined
def scan(plan: Plan, size: Integers, kept: Floats, points: Floats, quiet: Floats, steps: int, found: Floats) -> int:
    """Try `steps` sizes at `steps` × `steps` places. Sound crops go into `found` as box and worth; returns how many."""
    width, count = float(size[0]), 0
    widest, tightest = _widths(plan, size)
    if tightest > widest + SLACK:
        return 0
    for zoom in range(steps):
        w, h = _zoomed(plan, size, zoom / (steps - 1))
        first_x, last_x = _span(plan, kept, points, 0, w)
        first_y, last_y = _span(plan, kept, points, 1, h)
        if first_x > last_x + SLACK or first_y > last_y + SLACK:
            continue
        for row in range(steps if last_y - first_y > 0.005 else 1):
            for column in range(steps if last_x - first_x > 0.005 else 1):
                x = max(0.0, min(first_x + (last_x - first_x) * column / (steps - 1), 1 - w))
                y = max(0.0, min(first_y + (last_y - first_y) * row / (steps - 1), 1 - h))
                faults, worth = judge(plan, width, kept, points, quiet, (x, y, x + w, y + h))
                if not faults:
                    found[count, 0], found[count, 1], found[count, 2], found[count, 3] = x, y, x + w, y + h
                    found[count, 4] = worth + WIDE * w / widest
                    count += 1
    return count


@inlined
def weigh_gaze(plan: Plan, found: Floats, heat: Floats) -> None:
    """Reward each crop for the share of people's attention that it keeps. `heat` is an integral.

    Attention in the gutter counts against it, which spares things that are not the subject, such as a setting sun.
    """
    for i in range(len(found)):
        crop = found[i, 0], found[i, 1], found[i, 2], found[i, 3]
        gain = LOOKED_AT * total(heat, crop)
        for gutter in range(len(plan.gutters)):
            gain -= total(heat, _placed(plan.gutters, gutter, crop))
        found[i, 4] += gain / max(heat[-1, -1], 1e-9)
