"""Which of the many triangles along a picture's edges a viewer would see: those of a pose, or else the boldest."""

from dataclasses import dataclass

import cv2
import numpy as np

from analysis.arrays import Floats, compiled
from analysis.networks import backbone, dense
from analysis.parts.contours import contours
from analysis.parts.lines import lines_by_scale
from analysis.parts.subject import Subject
from analysis.parts.triangle_fitting import FRAME, Candidates, areas, fit_triangles
from analysis.picture import Picture

# Planes of the limb map: nearness to a limb and to its end; twice its angle; the way that a joint opens.
LIMB, END, COS, SIN, OPEN_X, OPEN_Y = range(6)
CLEAR_POSE = 0.4  # The limb plane's peak.

SHORTEST_SEGMENT = 3
SAMPLES = np.linspace(0.1, 0.9, 5)
LEAST_AREA, LEAST_CONTINUITY, LEAST_SLANT, LEAST_BOLDNESS = 0.01, 0.5, 0.25, 0.01  # Of a bold triangle.
UNMISTAKABLE = 0.14  # A boldness that outweighs any pose.
ALPHA = 0.5  # A bold triangle's contours come this near to the strongest, as a share of it.

SHORTLIST, CORNER_SIDE = 250, 15
SAME, DISTINCT, APART = 0.2, 0.45, 0.9  # Gaps between triangles (Eq. 4).


@dataclass(frozen=True)
class Evidence:
    """Maps are stretched over the frame."""

    size: Floats  # The frame's width and height, in steps.
    segments: Floats  # (count, 2, 2)
    contour: Floats  # 0–1: the strongest contour nearby.
    subject: Floats  # 0–1

    def at(self, values: Floats, places: Floats) -> Floats:
        """A map's values at `places` (count, ..., 2)."""
        shape = places.shape[:-1] + values.shape[2:]
        if not places.size:
            return np.zeros(shape)
        cells = (places * (values.shape[1::-1] / self.size) - 0.5).astype(np.float32).reshape(len(places), -1, 2)
        found = cv2.remap(values, cells[..., 0], cells[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(found.reshape(shape), np.float32)

    def candidates(self, interest: Floats) -> Candidates:
        """Triangles on the segments that are long, follow a contour, and lie where the map `interest` is high."""
        starts, runs = self.segments[:, :1], np.diff(self.segments, axis=1)
        places = starts + SAMPLES[:, None] * runs
        promise = np.linalg.norm(runs[:, 0], axis=1) ** 0.7 * np.sqrt(0.1 + self.at(self.contour, places).mean(1))
        promise *= self.at(interest, places).mean(1) ** 2
        return fit_triangles(self.segments[np.argsort(-promise, kind="stable")], self.size)


def gather_evidence(picture: Picture, subject: Subject | None) -> Evidence:
    scale = FRAME / max(picture.width, picture.height)
    # A sleeve or a ridge is straight only at the coarser scales.
    segments = scale * np.concatenate([found.ends for found in lines_by_scale(picture)[1:]])
    long_enough = np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1) > SHORTEST_SEGMENT
    contour = np.asarray(cv2.dilate(contours(picture).strength, np.ones((5, 5), np.uint8)), np.float32)
    mask = subject.mask.astype(np.float32) / 255 if subject else np.zeros((1, 1), np.float32)
    return Evidence(scale * np.array([picture.width, picture.height]), segments[long_enough], contour, mask)


def limb_map(picture: Picture, weights: Floats) -> Floats:
    """(GRID, GRID, 6), read linearly out of the backbone's patches. Angles are those of the squeezed square."""
    return np.asarray(dense.cues(picture) @ weights, np.float32).reshape(backbone.GRID, backbone.GRID, -1)


def shows_pose(limbs: Floats) -> bool:
    return bool(limbs[..., LIMB].max() >= CLEAR_POSE)


def pose_candidates(evidence: Evidence, limbs: Floats) -> tuple[Candidates, Floats]:
    """Triangles near limbs, and (count, measures) of how much each is like a bent limb, a stride or a skirt."""
    limbs = limbs / max(limbs[..., LIMB].max(), 0.1)
    found = evidence.candidates(0.02 + limbs[..., LIMB].clip(0))
    squeezed = found.sides / evidence.size
    u, v = np.moveaxis(squeezed / np.linalg.norm(squeezed, axis=2, keepdims=True), 2, 0)
    # Before the apex, along the side, at its end and beyond it.
    seen = evidence.at(limbs[..., :OPEN_X].copy(), found.along(np.array([-0.2, *SAMPLES, 1, 1.2])))
    aligned = seen[..., COS] * (u * u - v * v)[..., None] + seen[..., SIN] * (2 * u * v)[..., None]
    opening = evidence.at(limbs[..., OPEN_X:].copy(), found.points[:, 1:2])
    length = np.log(found.lengths).mean(1)
    subject_side = np.sqrt(max(evidence.subject.mean() * evidence.size.prod(), 200))
    return found, np.column_stack(
        [
            np.sqrt(found.continuity),
            np.log(seen[..., 1:-2, LIMB].clip(0) + 0.1).mean((1, 2)),
            np.log(seen[..., -2, END].clip(0) + 0.05).mean(1),
            aligned[..., 1:-2].mean((1, 2)),
            aligned[..., 0].mean(1),
            aligned[..., -1].mean(1),
            (opening[..., 0] * u + opening[..., 1] * v).mean(1),
            length,
            length**2,
            (length - np.log(0.6 * subject_side)) ** 2,
            found.directions.prod(1).sum(1) ** 2,
            (found.directions[..., 1] ** 2).mean(1),
        ]
    )


def bold_candidates(evidence: Evidence) -> tuple[Candidates, Floats]:
    """Triangles anywhere, and their boldness: high for the large, the unbroken and those on the subject; or 0."""
    near_subject = dense.blurred(evidence.subject, 2)
    found = evidence.candidates(0.5 + near_subject)
    places = found.along(SAMPLES)
    contour = evidence.at(evidence.contour, places).mean(2).min(1)
    on_subject = evidence.at(near_subject, places).mean((1, 2))
    area = areas(found.points) / evidence.size.prod()
    # A level and an upright side are the corner of a door or a wall. It takes a diagonal to make a triangle.
    slant = np.abs(2 * found.directions.prod(2)).mean(1)
    boldness = found.continuity**2 * np.sqrt(area) * contour * slant * (0.2 + on_subject)
    clear = (contour >= (1 - ALPHA) * contour.max(initial=0)) & (found.continuity >= LEAST_CONTINUITY)
    return found, boldness * (clear & (area >= LEAST_AREA) & (slant >= LEAST_SLANT) & (boldness >= LEAST_BOLDNESS))


def best_triangles(picture: Picture, evidence: Evidence, readout: dense.Readout, count: int) -> tuple[Candidates, bool]:
    """Up to `count` distinct triangles, best first, and whether they are those of a pose."""
    found, boldness = bold_candidates(evidence)
    weights, posed = boldness**4, False  # The power lets one bold triangle outweigh many faint variants of another.
    if backbone.features(picture) and boldness.max(initial=0) < UNMISTAKABLE:
        limbs = limb_map(picture, readout["limbs"])
        if posed := shows_pose(limbs):
            found, measures = pose_candidates(evidence, limbs)
            scores = measures @ readout["ranking"]
            weights = np.exp(scores - scores.max(initial=-np.inf))
    return distinct_best(found, weights, count), posed


def distinct_best(found: Candidates, weights: Floats, count: int) -> Candidates:
    """Up to `count` triangles, each standing for the most weight that those before it do not."""
    shortlist = np.argsort(-weights, kind="stable")[: min(SHORTLIST, np.count_nonzero(weights))]
    points, left = found.points[shortlist], weights[shortlist]
    # With sides of one length, triangles that differ only in how far they follow the same two edges are the same.
    corners = points.copy()
    corners[:, ::2] = points[:, 1:2] + CORNER_SIDE * found.directions[shortlist]
    gap = gaps(points, points)
    stands_for = np.clip((DISTINCT - gap) / (DISTINCT - SAME), 0, 1)
    merit, chosen = left**0.25, list[int]()
    while len(chosen) < count and merit.any():
        best = ((stands_for @ left) * merit).argmax()
        chosen.append(shortlist[best])
        left = left * (1 - stands_for[best])
        merit *= np.minimum(gap[:, best] / APART, 1) ** 2  # Another limb says more than another view of this one.
        merit[np.min([gap[best], gap[:, best], gaps(corners[best, None], corners)[0]], axis=0) <= SAME] = 0
    return Candidates(found.points[chosen], found.continuity[chosen])


@compiled
def gaps(found: Floats, wanted: Floats) -> Floats:
    """Eq. 4 for every pair: the summed distances between corners, best matched, over the perimeter of `wanted`."""
    table, apart = np.empty((len(found), len(wanted))), np.empty((3, 3))
    for j in range(len(wanted)):
        perimeter = 0.0
        for a in range(3):
            perimeter += np.hypot(wanted[j, a, 0] - wanted[j, a - 1, 0], wanted[j, a, 1] - wanted[j, a - 1, 1])
        for i in range(len(found)):
            for a in range(3):
                for b in range(3):
                    dx, dy = found[i, a, 0] - wanted[j, b, 0], found[i, a, 1] - wanted[j, b, 1]
                    apart[a, b] = np.sqrt(dx * dx + dy * dy)
            least = np.inf
            for b in range(3):
                rest = min(apart[1, b - 1] + apart[2, b - 2], apart[1, b - 2] + apart[2, b - 1])
                least = min(least, apart[0, b] + rest)
            table[i, j] = least / perimeter
    return table
