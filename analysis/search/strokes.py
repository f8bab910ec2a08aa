"""What strokes mean: a level line is a horizon, a ring a subject, and lines that converge a vanishing point."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from analysis.arrays import Floats
from analysis.outline import ink_map
from analysis.search.sketch import Area, Place

SPACING = 0.01
MOST_SAMPLES = 20_000


Piece = float | Area | Place | None  # A horizon's height, a subject's area, a vanishing point, or nothing for a tag.


class Sign(NamedTuple):
    piece: Piece
    share: float  # Of the drawing's length that it explains.


class Reading(NamedTuple):
    plainness: float  # 1 for a doodle, whose straight lines and round rings are signs; 0 for a likeness.
    signs: dict[str, Sign]  # By "horizon", "subject", "vanishing" or a layout tag.


def traced(strokes: Iterable[Sequence[tuple[float, float]]]) -> list[Floats]:
    """Each stroke that has a length, as evenly spaced points."""
    lines = [np.array(stroke, np.float64) for stroke in strokes if len(set(stroke)) > 1]
    spacing = max(SPACING, sum(map(_length, lines)) / MOST_SAMPLES)
    even: list[Floats] = []
    for line in lines:
        along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
        marks = np.linspace(0, along[-1], int(along[-1] / spacing) + 2)
        even.append(np.stack([np.interp(marks, along, line[:, axis]) for axis in (0, 1)], 1))
    return even


def ink_of(lines: list[Floats]) -> Floats:
    """As `Outline.ink`."""
    steps = np.concatenate([np.diff(line, axis=0) for line in lines])
    middles = np.concatenate([(line[1:] + line[:-1]) / 2 for line in lines])
    return ink_map(middles, np.arctan2(steps[:, 1], steps[:, 0]), np.hypot(*steps.T))


def read_strokes(lines: list[Floats]) -> Reading:
    total = sum(map(_length, lines))
    rings = [line for line in lines if _is_ring(line)]
    sides = [side for line in lines if not _is_ring(line) for side in _straight_sides(line)]
    plain = sum(_length(side) * _ramp(_offsets(side).max(), 0.1, 0.04) for side in sides)
    plain += sum(_length(ring) * _ramp(_solidity(ring), 0.87, 0.95) for ring in rings)
    signs = {name: Sign(piece, length / total) for name, (piece, length) in _signs(rings, sides).items()}
    return Reading(_ramp(plain / total, 0.4, 0.9), signs)


def _signs(rings: list[Floats], sides: list[Floats]) -> dict[str, tuple[Piece, float]]:
    """Each with the length of line that makes it."""
    level = [side for side in sides if _slant(side) < 12 and _length(side) > 0.5]
    slanting = sorted((side for side in sides if 12 <= _slant(side) <= 82), key=_length, reverse=True)[:8]
    upright = [side for side in sides if _slant(side) > 78]
    signs: dict[str, tuple[Piece, float]] = {}
    if level:
        longest = max(level, key=_length)
        signs["horizon"] = float(longest[:, 1].mean()), _length(longest)
    if rings:
        largest = max(rings, key=lambda ring: float(np.ptp(ring, axis=0).prod()))
        (x, y), (w, h) = largest.min(0), np.minimum(np.ptp(largest, axis=0), 2)
        signs["subject"] = Area(x=x, y=y, w=w, h=h), _length(largest)
    if meeting := _meeting(slanting):
        signs["vanishing"] = meeting
    elif len(upright) > 2:
        signs["verticals"] = None, sum(map(_length, upright))
    elif slanting and _length(slanting[0]) > 0.6:
        falls = np.prod(slanting[0][-1] - slanting[0][0]) > 0
        signs[f"diagonal-{'falling' if falls else 'rising'}"] = None, _length(slanting[0])
    return signs


def _length(line: Floats) -> float:
    return float(np.hypot(*np.diff(line, axis=0).T).sum())


def _ramp(value: float, none: float, full: float) -> float:
    return float(np.clip((value - none) / (full - none), 0, 1))


def _solidity(ring: Floats) -> float:
    """The share of its convex hull that it encloses."""
    points = ring.astype(np.float32)
    return float(cv2.contourArea(points) / cv2.contourArea(cv2.convexHull(points)))


def _offsets(line: Floats) -> Floats:
    """Of each point from the chord, in lengths of that."""
    (dx, dy), (x, y) = line[-1] - line[0], (line - line[0]).T
    return np.asarray(np.abs(x * dy - y * dx) / max(dx**2 + dy**2, 1e-9))


def _slant(side: Floats) -> float:
    """Degrees from level."""
    across, down = np.abs(side[-1] - side[0])
    return float(np.degrees(np.arctan2(down, across)))


def _is_ring(line: Floats) -> bool:
    """It goes most of the way round its middle and fills much of its box. It need not close, and may overshoot."""
    size = np.ptp(line, axis=0)
    if size.min() < 0.03:
        return False
    x, y = ((line - line.min(0)) / size - 0.5).T
    turned = np.unwrap(np.arctan2(y, x))
    swept = abs((x[:-1] * y[1:] - x[1:] * y[:-1]).sum()) / 2
    return bool(abs(turned[-1] - turned[0]) > 1.65 * np.pi and swept > 0.42)


def _straight_sides(line: Floats) -> list[Floats]:
    """The stroke if it is straight, or its halves if they are: a road is often drawn in one go, as a Λ."""

    def straight(part: Floats) -> bool:
        return len(part) > 1 and np.hypot(*(part[-1] - part[0])) > 0.15 and _offsets(part).max() < 0.09

    corner = int(_offsets(line).argmax())
    halves = [line[: corner + 1], line[corner:]]
    return [line] if straight(line) else halves if all(map(straight, halves)) else []


def _meeting(sides: list[Floats]) -> tuple[Place, float] | None:
    """The point that the greatest length of sides runs towards, and that length. Lines that cross do not converge."""
    best: tuple[Place, float] | None = None
    for one, other in combinations(sides, 2):
        directions = np.stack([one[-1] - one[0], other[0] - other[-1]], 1)
        if abs(np.linalg.det(directions)) < 0.12 * np.linalg.norm(directions, axis=0).prod():
            continue
        point = one[0] + np.linalg.solve(directions, other[0] - one[0])[0] * directions[:, 0]
        if np.abs(point - 0.5).max() < 0.7 and _runs_to(one, point) and _runs_to(other, point):
            length = sum(_length(side) for side in sides if _runs_to(side, point))
            if best is None or length > best[1]:
                best = Place(*point.tolist()), length
    return best


def _runs_to(side: Floats, point: Floats) -> bool:
    (dx, dy), (x, y) = side[-1] - side[0], point - (side[0] + side[-1]) / 2
    along, aside = abs(x * dx + y * dy) / (dx**2 + dy**2), abs(x * dy - y * dx) / (dx**2 + dy**2)
    return bool(0.3 < along < 3 and aside < 0.12 * along)
