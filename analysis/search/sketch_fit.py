"""How well photos answer a sketch. Each thing that it asks for is a demand, met to a degree from 0 to 1."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import numpy as np

from analysis.arrays import Bytes, Floats
from analysis.geometry import Point
from analysis.layout import TAGS, kind_of
from analysis.outline import CELLS
from analysis.search import signature as fields
from analysis.search.scanning import weighted_sums
from analysis.search.signature import Field, Signatures, tag_score
from analysis.search.sketch import Area, Place, Sketch
from analysis.search.strokes import ink_of, read_strokes, traced

TELLING = 0.25  # A demand of less weight is not worth a word to the user.
SOFTNESS = 0.15  # A demand that is not met at all divides the fit by about this much, not by infinity.


@dataclass(frozen=True)
class Photos:
    """The first `count` columns of `table`."""

    table: Signatures
    count: int

    @property
    def columns(self) -> Signatures:
        return self.table[:, : self.count]

    def weighted_sum(self, field: Field, weights: Floats) -> Floats:
        flat = weights.ravel()
        rows = np.flatnonzero(flat)
        return weighted_sums(self.table, self.count, field.start + rows, (flat[rows] * field.step).astype(np.float32))


@dataclass(frozen=True)
class Demand:
    name: str
    weight: float
    met: Callable[[Photos], Floats]


def demands_of(sketch: Sketch) -> list[Demand]:
    lines = traced(sketch.strokes)
    asked = _meanings(lines)
    placed = {"vanishing": sketch.vanishing_point, "horizon": sketch.horizon, "subject": sketch.subject}
    asked |= {name: (piece, 1.0) for name, piece in placed.items() if piece is not None}
    # A photo has one layout, so with a horizon and a subject drawn, it is enough that either leads.
    tags = [tag for tag in TAGS if kind_of(tag).replace("perspective", "vanishing") in asked]
    demands = [Demand("strokes", 1, partial(_strokes, ink_of(lines)))] if lines else []
    for name, (piece, weight) in asked.items():
        met = partial(_PIECES[name], piece, tags) if name in _PIECES else partial(_tagged, name)
        demands.append(Demand(name, weight, met))
    if sketch.faces:
        demands.append(Demand("faces", 1.5, partial(_faces, sketch.faces)))
    if sketch.clear:
        demands.append(Demand("clear", 1, partial(_clear, sketch.clear)))
    if sketch.angle:
        demands.append(Demand("angle", 1, lambda photos: angle_fits(sketch, photos.columns).max(0)))
    if sketch.aspect:
        total = sum(demand.weight for demand in demands)
        demands.append(Demand("frame", 0.25 * total, partial(_frame, sketch.aspect)))
    return demands


def fit(demands: list[Demand], photos: Photos) -> Floats:
    """0–1: a weighted geometric mean, so that meeting all demands fairly well beats meeting one perfectly."""
    total = sum(demand.weight for demand in demands)
    logs = np.zeros(photos.count, np.float32)
    for demand in demands:
        logs += demand.weight / total * np.log(demand.met(photos) + SOFTNESS)
    return np.asarray(np.exp(logs) - SOFTNESS)


def understood(sketch: Sketch) -> list[str]:
    """The names of the meanings that most of the strokes were taken for."""
    return [name for name, (_, weight) in _meanings(traced(sketch.strokes)).items() if weight > TELLING]


def _meanings(lines: list[Floats]) -> dict[str, tuple[Any, float]]:
    """By name, each with its weight: much in a doodle, and nothing in a tracing."""
    if not lines:
        return {}
    plainness, signs = read_strokes(lines)
    explained = min(sum(sign.share for sign in signs.values()), 1)
    weight = 2 * plainness * explained**1.5
    # A mere layout tag, such as a diagonal, says less than a piece that has a place.
    return {
        name: (piece, weight * min(share / 0.3, 1) / (1 if name in _PIECES else 4))
        for name, (piece, share) in signs.items()
        if weight
    }


def _tagged(tag: str, photos: Photos) -> Floats:
    return tag_score(photos.columns, tag)


def _strokes(ink: Floats, photos: Photos) -> Floats:
    drawn = np.sqrt(ink)
    shared = photos.weighted_sum(fields.INK, drawn / max(np.linalg.norm(drawn), 1e-9))
    return np.asarray(np.minimum(shared / (fields.INK_NORM.read(photos.columns) + 0.3), 1))


def _looked_up(curve: Floats, raw: Bytes) -> Floats:
    """`curve[raw]`, several times as fast."""
    return np.asarray(np.reshape(cv2.LUT(raw, curve.astype(np.float32)), raw.shape), np.float32)


def _levels(field: Field) -> Floats:
    return field.decoded(np.arange(256, dtype=np.uint8))


def _near(field: Field, raw: Bytes, wanted: float, tolerance: float) -> Floats:
    """1 where the value is as wanted, and a half `tolerance` away."""
    return _looked_up(1 / (1 + ((_levels(field) - wanted) / tolerance) ** 2), raw)


def _near_in_size(field: Field, raw: Bytes, wanted: float) -> Floats:
    """1 for the size that is wanted, and a half for twice or half that."""
    return _looked_up(1 / (1 + np.log2(_levels(field) / max(wanted, field.step) + 1e-6) ** 2), raw)


def _near_place(field: Field, raw: Bytes, wanted: Place, tolerance: float) -> Floats:
    return _near(field, raw[0], wanted.x, tolerance) * _near(field, raw[1], wanted.y, tolerance)


def _clarity(photos: Photos, trust: Field, tags: list[str]) -> Floats:
    """How surely the thing is there, and how far one of `tags` rules the picture."""
    rules = photos.weighted_sum(fields.LAYOUT, 0.7 * np.isin(TAGS, tags))
    return np.asarray(_looked_up(_levels(trust) ** 0.4, trust.raw(photos.columns)) * (0.3 + np.minimum(rules, 0.7)))


def _frame(aspect: float, photos: Photos) -> Floats:
    return _near(fields.ASPECT, fields.ASPECT.raw(photos.columns), math.log2(aspect), 0.7)


def _vanishing(point: Place, tags: list[str], photos: Photos) -> Floats:
    table = photos.columns
    there = _near_place(fields.VANISHING, fields.VANISHING.raw(table), point, 0.15)
    return there * _clarity(photos, fields.VANISHING_TRUST, tags)


def _horizon(height: float, tags: list[str], photos: Photos) -> Floats:
    table = photos.columns
    left, right = (_near(fields.HORIZON, end, height, 0.1) for end in fields.HORIZON.raw(table))
    return left * right * _clarity(photos, fields.HORIZON_TRUST, tags)


def _subject(area: Area, tags: list[str], photos: Photos) -> Floats:
    table = photos.columns
    x, y = fields.SUBJECT_CENTRE.raw(table)
    there = _near(fields.SUBJECT_CENTRE, x, area.centre.x, 0.1) * _near(fields.SUBJECT_CENTRE, y, area.centre.y, 0.2)
    _, _, width, height = fields.SUBJECT_BOX.raw(table)
    sized = _near_in_size(fields.SUBJECT_BOX, width, area.w) * _near_in_size(fields.SUBJECT_BOX, height, area.h)
    clarity = _clarity(photos, fields.SUBJECT_TRUST, tags)
    return np.asarray(there * np.sqrt(sized) * clarity)


_PIECES: dict[str, Callable[..., Floats]] = {"vanishing": _vanishing, "horizon": _horizon, "subject": _subject}


def _faces(areas: list[Area], photos: Photos) -> Floats:
    table = photos.columns
    best = np.zeros((len(areas), photos.count), np.float32)
    for left, top, width, height in fields.FACES.raw(table):
        some = np.flatnonzero(width)
        if len(some):
            centres = (
                np.stack([left[some] + width[some] / 2, top[some] + height[some] / 2]).clip(0, 255).astype(np.uint8)
            )
            for area, met in zip(areas, best, strict=True):
                there = _near_place(fields.FACES, centres, area.centre, 0.15)
                met[some] = np.maximum(met[some], there * _near_in_size(fields.FACES, height[some], area.h))
    counts = _levels(fields.FACE_COUNT)
    enough = np.minimum(counts / len(areas), (len(areas) / np.maximum(counts, 1)) ** 0.3)
    return np.asarray(best.mean(0) * _looked_up(enough, fields.FACE_COUNT.raw(table)))


def _clear(areas: list[Area], photos: Photos) -> Floats:
    edges = np.linspace(0, 1, CELLS + 1)
    covered = np.zeros((CELLS, CELLS))
    for area in areas:
        down, across = np.clip(edges, area.y, area.y + area.h), np.clip(edges, area.x, area.x + area.w)
        covered += np.outer(np.diff(down), np.diff(across))
    return photos.weighted_sum(fields.QUIET, covered / max(covered.sum(), 1e-9)) ** 3


def angle_fits(sketch: Sketch, table: Signatures) -> Floats:
    """(triangles, photos). Sides point away from the apex, so their headings also say which way the angle opens."""
    assert sketch.angle
    apex, curves = sketch.angle[1], []
    for end in sketch.angle[::2]:
        heading = math.atan2(end.y - apex.y, (end.x - apex.x) * (sketch.aspect or 1))
        curves.append(np.exp(10 * (np.cos(_levels(fields.HEADINGS) - heading) - 1)))
    fits = np.sqrt(fields.TRIANGLE_TRUST.read(table))
    for met, sides, points in zip(fits, fields.HEADINGS.raw(table), fields.TRIANGLES.raw(table), strict=True):
        met *= np.maximum(*(_looked_up(a, sides[0]) * _looked_up(b, sides[1]) for a, b in (curves, curves[::-1])))
        if not sketch.angle_anywhere:
            met *= _near_place(fields.TRIANGLES, points[1], apex, 0.25)
    return np.asarray(fits)


def matching_triangles(sketch: Sketch, signatures: Signatures) -> list[list[Point] | None]:
    """For each photo, the triangle that answers the sketch's angle, if one does."""
    if not sketch.angle:
        return [None] * signatures.shape[1]
    fits, points = angle_fits(sketch, signatures), fields.TRIANGLES.read(signatures).astype(float).round(3)
    return [
        [Point(*point) for point in points[best, :, :, column].tolist()] if fits[best, column] > 0.05 else None
        for column, best in enumerate(fits.argmax(0))
    ]
