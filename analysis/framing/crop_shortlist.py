"""The rough pass of the crop search, straight over a table of signatures."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from analysis.arrays import Bytes, Floats, Integers, Mask, inlined
from analysis.framing.crop_scan import MOST_WORTH, Plan, accumulate, can_frame, head_of, scan
from analysis.search import signature as fields
from analysis.search.signature import Signatures

ROUGH_STEPS = 3
FIRST_ROUND = 2000
NO_CROP = -1.0


class _Rows(NamedTuple):
    """The raw fields that the pass reads, with the photos as their last axis."""

    subjects: Bytes
    centres: Bytes
    vanishing_points: Bytes
    vanishing_trusts: Bytes
    faces: Bytes
    quiet: Bytes


def most_promising(merits: Floats, worth_of: Callable[[Integers], Floats], count: int) -> Integers:
    """The places of the `count` photos whose merit and crop are together worth most, in no order.

    `worth_of(places)` is `rough_worth`, which is slow. So photos are tried by falling merit, in growing rounds, and
    those that could not overtake the leaders even with a perfect crop are never tried. Photos with no sound crop come
    last: a finer search may yet find one.
    """
    leaders, totals = np.zeros(0, np.intp), np.zeros(0)
    waiting, size = np.arange(len(merits)), FIRST_ROUND
    while len(waiting):
        chosen = _greatest(merits[waiting], size)
        tried, waiting = waiting[chosen], waiting[~chosen]
        leaders, totals = np.append(leaders, tried), np.append(totals, merits[tried] + worth_of(tried))
        best = _greatest(totals, count)
        leaders, totals = leaders[best], totals[best]
        if len(leaders) == count:
            waiting = waiting[merits[waiting] + MOST_WORTH > totals.min()]
        size *= 3
    return leaders


def _greatest(values: Floats, count: int) -> Mask:
    """Of those that tie for the last place, the first."""
    if len(values) <= count:
        return np.ones(len(values), bool)
    least = np.partition(values, -count)[-count]
    chosen: Mask = values > least
    chosen[np.flatnonzero(values == least)[: count - np.count_nonzero(chosen)]] = True
    return chosen


def rough_worth(plan: Plan, table: Signatures, columns: Integers, sizes: Integers) -> Floats:
    """What the best of a few crops of each photo is worth, or NO_CROP. `sizes` is (photos, 2), in pixels."""
    places = fields.SUBJECT_BOX, fields.SUBJECT_CENTRE, fields.VANISHING, fields.VANISHING_TRUST
    rows = _Rows(*(field.raw(table) for field in (*places, fields.FACES, fields.QUIET)))
    vanishing_places = fields.VANISHING.decoded(np.arange(256, dtype=np.uint8))
    return _scan_all(plan, rows, vanishing_places, columns.astype(np.int64), sizes.clip(1).astype(np.int64, order="C"))


@inlined
def _scan_all(plan: Plan, rows: _Rows, vanishing_places: Floats, columns: Integers, sizes: Integers) -> Floats:
    worth = np.full(len(columns), NO_CROP)
    boxes, points, found = np.empty((1 + len(rows.faces), 4)), np.empty((2, 2)), np.empty((ROUGH_STEPS**3, 5))
    sums = np.zeros((rows.quiet.shape[0] + 1, rows.quiet.shape[1] + 1))
    for i, column in enumerate(columns):
        has_subject, has_point = rows.subjects[2, column] > 0, rows.vanishing_trusts[column] > 0
        for axis in range(2):
            points[0, axis] = rows.centres[axis, column] / 255 if has_subject else np.nan
            points[1, axis] = vanishing_places[rows.vanishing_points[axis, column]] if has_point else np.nan
        kept = boxes[: _read_boxes(rows.subjects, rows.faces, column, boxes)]
        if can_frame(plan, sizes[i], kept, points, ROUGH_STEPS):
            if len(plan.headlines):
                accumulate(rows.quiet[:, :, column], sums)
            for crop in range(scan(plan, sizes[i], kept, points, sums, ROUGH_STEPS, found)):
                worth[i] = max(worth[i], found[crop, 4])
    return worth


@inlined
def _read_boxes(subjects: Bytes, faces: Bytes, column: int, boxes: Floats) -> int:
    """The subject's box and then each head's, as `crop_scan.judge` takes them. Returns how many that makes."""
    left, top = subjects[0, column] / 255, subjects[1, column] / 255
    right, bottom = min(left + subjects[2, column] / 255, 1.0), min(top + subjects[3, column] / 255, 1.0)
    boxes[0] = (left, top, right, bottom) if right > left else (np.nan, np.nan, np.nan, np.nan)
    heads = 0
    while heads < len(faces) and faces[heads, 2, column]:
        face = faces[heads, :, column]
        heads += 1
        boxes[heads] = head_of(face[0] / 255, face[1] / 255, face[2] / 255, face[3] / 255)
    return 1 + heads
