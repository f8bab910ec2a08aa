"""What strokes mean: a level line is a horizon, a ring a subject, and lines that converge a vanishing point."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analysis.arrays import Floats
from analysis.outline import ink_map
from analysis.sketch import Area, Place

SPACING = 0.01
MOST_SAMPLES = 20_000


@dataclass(frozen=True)
class Reading:
    """Each meaning comes with the share of the drawing that it explains."""

    horizon: tuple[float, float] | None = None
    subject: tuple[Area, float] | None = None
    vanishing_point: tuple[Place, float] | None = None
    tag: tuple[str, float] | None = None  # A diagonal, or verticals.


def traced(strokes: list[list[Place]]) -> list[Floats]:
    """Each stroke that has a length, as evenly spaced points."""
    lines = [np.array(stroke, np.float64) for stroke in strokes if len(set(stroke)) > 1]
    spacing = max(SPACING, sum(map(_length, lines)) / MOST_SAMPLES)
    even = []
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
    level = [side for side in sides if _slant(side) < 12 and _length(side) > 0.5]
    slanting = sorted((side for side in sides if 12 <= _slant(side) <= 82), key=_length, reverse=True)[:8]
    upright = [side for side in sides if _slant(side) > 78]
    horizon = subject = tag = None
    if level:
        longest = max(level, key=_length)
        horizon = float(longest[:, 1].mean()), _length(longest) / total
    if rings:
        largest = max(rings, key=lambda ring: float(np.ptp(ring, axis=0).prod()))
        (x, y), (w, h) = largest.min(0), np.minimum(np.ptp(largest, axis=0), 2)
        subject = Area(x=x, y=y, w=w, h=h), _length(largest) / total
    meeting = _meeting(slanting)
    if len(upright) > 2:
        tag = "verticals", sum(map(_length, upright)) / total
    elif slanting and not meeting and _length(slanting[0]) > 0.6:
        falls = np.prod(slanting[0][-1] - slanting[0][0]) > 0
        tag = f"diagonal-{'falling' if falls else 'rising'}", _length(slanting[0]) / total
    return Reading(horizon, subject, meeting and (meeting[0], meeting[1] / total), tag)


def _length(line: Floats) -> float:
    return float(np.hypot(*np.diff(line, axis=0).T).sum())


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

    def offsets(part: Floats) -> Floats:
        (dx, dy), (x, y) = part[-1] - part[0], (part - part[0]).T
        return np.asarray(np.abs(x * dy - y * dx) / max(dx**2 + dy**2, 1e-9))

    def straight(part: Floats) -> bool:
        return len(part) > 1 and np.hypot(*(part[-1] - part[0])) > 0.15 and offsets(part).max() < 0.09

    corner = int(offsets(line).argmax())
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
