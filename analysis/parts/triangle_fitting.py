"""Triangles whose two sides lie along line segments ("Modeling Photographic Composition via Triangles", 4.2).

Coordinates here are in steps, `FRAME` of them to the picture's long side, so that angles are true.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analysis.arrays import Floats, Mask, compiled

FRAME = 128
REACH = 182  # The longest diagonal.
LINES = 60
NEIGHBOURHOOD = 1.5  # How far a segment may lie from a line and still support it.
INLIER_SLOPE, SAME_LINE_SLOPE = 0.5, 0.12
LEAST_CONTINUITY = 0.6  # Of each side.
LEAST_SINE, WIDEST_COSINE = 0.25, -0.87  # The apex lies between 15° and 150°.
LEAST_BALANCE = 0.55  # The shorter side over the longer.
MOST_CANDIDATES = 6000

# A side gets its best end within each of these ranges of length. The paper's one best end would be the nearest.
RUNGS = (11, 15, 20, 27, 36, 48, 64, 86, REACH)


@dataclass(frozen=True)
class Candidates:
    points: Floats  # (count, 3, 2): end, apex, end.
    continuity: Floats  # The product of the two sides' shares that segments cover (Eq. 3).

    @cached_property
    def sides(self) -> Floats:
        """(count, 2, 2): vectors from the apex to each end."""
        return np.asarray(self.points[:, ::2] - self.points[:, 1:2])

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.hypot(self.sides[..., 0], self.sides[..., 1]))

    @cached_property
    def directions(self) -> Floats:
        return np.asarray(self.sides / self.lengths[..., None])

    def along(self, shares: Floats) -> Floats:
        """(count, 2, len(shares), 2): places on each side, from 0 at the apex to 1 at its end."""
        return np.asarray(self.points[:, None, None, 1] + self.sides[:, :, None] * shares[:, None])


def areas(points: Floats) -> Floats:
    """Of triangles (..., 3, 2)."""
    first, second = points[..., 0, :] - points[..., 1, :], points[..., 2, :] - points[..., 1, :]
    return np.asarray(np.abs(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]) / 2)


def fit_triangles(segments: Floats, size: Floats) -> Candidates:
    """`segments` is (count, 2, 2), most promising first. Every pair of the best lines is tried, so none is drawn."""
    found = _pair_lines(*_support_lines(np.ascontiguousarray(segments, np.float64)), *size.tolist())
    return Candidates(found[:, :6].reshape(-1, 3, 2), found[:, 6])


@compiled
def _support_lines(segments: Floats) -> tuple[Floats, Floats, Mask]:
    """Distinct lines: origins, directions, and which steps from -REACH to REACH any segment is projected onto."""
    origins, directions = np.empty((LINES, 2)), np.empty((LINES, 2))
    covered = np.zeros((LINES, 2 * REACH), np.bool_)
    taken = np.zeros(len(segments), np.bool_)
    count = 0
    for seed in range(len(segments)):
        if taken[seed] or count == LINES:
            continue
        x, y = (segments[seed, 0] + segments[seed, 1]) / 2
        u, v = segments[seed, 1] - segments[seed, 0]
        u, v = u / np.hypot(u, v), v / np.hypot(u, v)
        origins[count], directions[count] = (x, y), (u, v)
        for other in range(len(segments)):
            x0, y0 = segments[other, 0, 0] - x, segments[other, 0, 1] - y
            x1, y1 = segments[other, 1, 0] - x, segments[other, 1, 1] - y
            start, stop = x0 * u + y0 * v, x1 * u + y1 * v
            off_start, off_stop = x0 * v - y0 * u, x1 * v - y1 * u
            if abs(off_stop - off_start) >= INLIER_SLOPE * abs(stop - start):
                continue
            slope = (off_stop - off_start) / (stop - start)
            taken[other] |= max(abs(off_start), abs(off_stop)) < NEIGHBOURHOOD and abs(slope) < SAME_LINE_SLOPE
            for step in range(max(round(min(start, stop)), -REACH), min(round(max(start, stop)), REACH)):
                covered[count, REACH + step] |= abs(off_start + slope * (step + 0.5 - start)) <= NEIGHBOURHOOD
        count += 1
    return origins[:count], directions[:count], covered[:count]


@compiled
def _side_ends(covered: Mask, apex: float, ends: Floats) -> int:
    """Fill `ends` with the signed length and continuity (Eq. 2) of sides from `apex` towards the line's origin."""
    way = -1 if apex > 0 else 1
    first = REACH + round(apex) + min(way, 0)
    count = total = 0
    for length in range(1, RUNGS[0]):
        total += 0 <= first + way * (length - 1) < len(covered) and covered[first + way * (length - 1)]
    for rung in range(len(RUNGS) - 1):
        best = best_length = best_total = 0
        for length in range(RUNGS[rung], RUNGS[rung + 1]):
            step = first + way * (length - 1)
            if 0 <= step < len(covered) and covered[step]:
                total += 1
                if total >= LEAST_CONTINUITY * length and 2 * total - length > best:
                    best, best_length, best_total = 2 * total - length, length, total
        # A side that stops well short of its own seed belongs to some other line.
        if 1.3 * best_length > abs(apex):
            ends[count, 0], ends[count, 1] = way * best_length, best_total / best_length
            count += 1
    return count


@compiled
def _pair_lines(origins: Floats, directions: Floats, covered: Mask, width: float, height: float) -> Floats:
    """Rows of three points and a continuity. The best lines come first, in case the rows run out."""
    rows, count = np.empty((MOST_CANDIDATES, 7)), 0
    ends_a, ends_b = np.empty((len(RUNGS), 2)), np.empty((len(RUNGS), 2))
    for a in range(len(origins)):
        for b in range(a):
            ua, va, ub, vb = directions[a, 0], directions[a, 1], directions[b, 0], directions[b, 1]
            sine = ua * vb - va * ub
            if abs(sine) < LEAST_SINE:
                continue
            dx, dy = origins[b, 0] - origins[a, 0], origins[b, 1] - origins[a, 1]
            on_a, on_b = (dx * vb - dy * ub) / sine, (dx * va - dy * ua) / sine
            x, y = origins[a, 0] + on_a * ua, origins[a, 1] + on_a * va
            if not (0 <= x <= width and 0 <= y <= height) or np.sign(on_a * on_b) * (ua * ub + va * vb) < WIDEST_COSINE:
                continue
            count_a = _side_ends(covered[a], on_a, ends_a)
            count_b = _side_ends(covered[b], on_b, ends_b) if count_a else 0
            for i in range(count_a):
                for j in range(count_b):
                    s, t = ends_a[i, 0], ends_b[j, 0]
                    if LEAST_BALANCE < abs(s / t) < 1 / LEAST_BALANCE and count < len(rows):
                        rows[count] = x + s * ua, y + s * va, x, y, x + t * ub, y + t * vb, ends_a[i, 1] * ends_b[j, 1]
                        count += 1
    return rows[:count]
