"""Line segments as evidence of a vanishing point: how likely each is to recede, and how well they meet at a point.

Places are in units of the picture's long side, so that angles are true and nothing depends on its size.
"""

from dataclasses import dataclass

import numpy as np

from analysis.arrays import Floats, Integers, compiled
from analysis.parts.lines import SCALES, lines_by_scale
from analysis.picture import Picture

SECTORS = 36
CLEAR_OF_MIDDLE = 0.4  # Of a segment's length. A line ends at its vanishing point: one that runs on does not count.


@dataclass(frozen=True)
class Tolerance:
    """How far a ray may pass from a point: `near` close by, growing with distance by `spread` times its own blur."""

    near: float
    spread: float


TIGHT, FAIR, LOOSE = Tolerance(0.004, 0.5), Tolerance(0.007, 1.0), Tolerance(0.018, 1.5)


@dataclass(frozen=True)
class Rays:
    frame: Floats  # The picture's width and height.
    middles: Floats  # (count, 2)
    directions: Floats  # (count, 2) of unit length
    lengths: Floats
    blurs: Floats  # How uncertain each direction is, in radians.
    looks: Floats  # (count, 3): the scale that each was found at, its contrast and its wobble.
    weights: Floats

    def strongest(self, chances: Floats, count: int) -> "Rays":
        """The `count` weightiest, in order, given each one's chance of receding."""
        weights = (chances * self.lengths).astype(np.float32)
        kept = np.argsort(-weights, kind="stable")[:count]
        columns = (self.middles, self.directions, self.lengths, self.blurs, self.looks, weights)
        return Rays(self.frame, *(column[kept] for column in columns))

    def offsets(self, point: Floats) -> tuple[Floats, Floats]:
        """How far `point`, in fractions, is from each middle: across the ray (signed) and along it."""
        x, y = (point * self.frame - self.middles).T
        dx, dy = self.directions.T
        return x * dy - y * dx, np.abs(x * dx + y * dy)

    def variances(self, along: Floats, tolerance: Tolerance) -> Floats:
        return np.asarray(tolerance.near**2 + (tolerance.spread * self.blurs * along) ** 2)

    def agreement(self, point: Floats, tolerance: Tolerance) -> Floats:
        """0–1 for each ray: a bell over how far it passes from `point`, which reaches 0 at three deviations."""
        across, along = self.offsets(point)
        inside = np.maximum(0, 1 - across**2 / (9 * self.variances(along, tolerance)))
        return np.asarray(inside * inside * inside * (along > CLEAR_OF_MIDDLE * self.lengths))

    def support(self, points: Floats, tolerance: Tolerance) -> Floats:
        """The logarithm of the weight that agrees with each of `points`.

        Each direction of arrival adds only its square root: lines from all round fix a point, and a bundle does not.
        """
        x, y = np.ascontiguousarray((points * self.frame).T, np.float32)
        turns = np.arctan2(self.directions[:, 1], self.directions[:, 0]) / (2 * np.pi)
        sectors = np.rint(turns * SECTORS).astype(np.int32) % SECTORS
        spreads = (3 * tolerance.spread * self.blurs) ** 2
        table = np.column_stack([self.middles, self.directions, CLEAR_OF_MIDDLE * self.lengths, spreads, self.weights])
        votes = _votes(table.astype(np.float32), sectors, x, y, np.float32(3 * tolerance.near) ** 2)
        return np.asarray(np.log(np.sqrt(votes + np.float32(0.002)).mean(0)))

    def crossing(self, point: Floats) -> float:
        """The weight that reaches `point` across the main direction of arrival: 0 for one line, or parallel ones."""
        weights = self.weights * self.agreement(point, FAIR)
        return float(np.linalg.eigvalsh((self.directions.T * weights) @ self.directions)[0])

    def meeting_point(self, start: Floats, tolerance: Tolerance, rounds: int) -> Floats:
        """Where the rays that agree with `start` meet, by reweighted least squares."""
        point, normals = start, self.directions[:, ::-1] * (1, -1)
        for _ in range(rounds):
            across, along = self.offsets(point)
            pulls = normals.T * (self.weights * self.agreement(point, tolerance) / self.variances(along, tolerance))
            stiffness = pulls @ normals
            # Damped, or parallel rays would let the point slide along them.
            stiffness += (0.01 * np.trace(stiffness) + 1) * np.eye(2)
            point = point - np.linalg.solve(stiffness, pulls @ across) / self.frame
        return point


def rays(picture: Picture) -> Rays:
    """Every segment of every scale, weighted by length alone."""
    found, side = lines_by_scale(picture), max(picture.width, picture.height)
    scales = np.repeat(SCALES, [len(each.ends) for each in found])
    middles, directions, lengths, contrast, wobble = (
        np.concatenate([getattr(each, name) for each in found], dtype=np.float32)
        for name in ("middles", "directions", "lengths", "contrast", "wobble")
    )
    lengths /= side
    blurs = np.hypot(0.008, 0.7 / (scales * lengths)).astype(np.float32)
    frame = np.array([picture.width, picture.height]) / side
    looks = np.column_stack([scales, contrast, wobble]).astype(np.float32)
    return Rays(frame, middles / side, directions, lengths, blurs, looks, lengths)


def ray_cues(found: Rays, guess: Floats) -> Floats:
    """A row for each ray: what it looks like, and where it lies about a rough `guess` at the point.

    Whether it aims at the guess is left out, or the rays would only ever confirm it.
    """
    x, y = (found.middles / found.frame).T
    slant = np.arctan2(*np.abs(found.directions.T[::-1]))
    _, along = found.offsets(guess)
    sizes = [found.lengths, *found.looks.T[:2], slant + 0.02, np.pi / 2 + 0.02 - slant, along + 0.03]
    others = [found.looks[:, 2], slant, y, np.abs(x - 0.5), y - guess[1], np.minimum(1, along / found.lengths)]
    return np.column_stack([*np.log(sizes), *others]).astype(np.float32)


@compiled
def _votes(table: Floats, sectors: Integers, x: Floats, y: Floats, near: np.float32) -> Floats:
    """(SECTORS, points): weight × `Rays.agreement`, summed by the side that each ray arrives from."""
    votes = np.zeros((SECTORS, len(x)), np.float32)
    zero, one = np.float32(0), np.float32(1)
    for ray in range(len(table)):
        middle_x, middle_y, dx, dy, clear, spread, weight = table[ray]
        ahead, behind = votes[sectors[ray]], votes[(sectors[ray] + SECTORS // 2) % SECTORS]
        for point in range(len(x)):
            u, v = x[point] - middle_x, y[point] - middle_y
            across, along = u * dy - v * dx, u * dx + v * dy
            inside = max(zero, one - across * across / (near + spread * along * along))
            vote = weight * inside * inside * inside
            ahead[point] += vote if along > clear else zero
            behind[point] += vote if along < -clear else zero
    return votes
