"""The rough pass of the crop search, straight over a table of signatures."""

import numpy as np

from analysis import signature as fields
from analysis.arrays import Bytes, Floats, Integers, compiled
from analysis.crop_scan import Plan, accumulate, head_of, scan
from analysis.signature import Signatures

ROUGH_STEPS = 3


def rough_worth(plan: Plan, table: Signatures, columns: Integers, sizes: Integers) -> Floats:
    """What the best of a few crops of each photo is worth; -1 if none was sound. `sizes` is (photos, 2), in pixels."""

    def read(field: fields.Field) -> Floats:
        return field.decoded(field.raw(table).take(columns, axis=-1))

    points = np.stack([read(fields.SUBJECT_CENTRE), read(fields.VANISHING)]).transpose(2, 0, 1).astype(float, order="C")
    points[read(fields.SUBJECT_BOX)[2] == 0, 0] = np.nan
    points[read(fields.VANISHING_TRUST) == 0, 1] = np.nan
    raw = [field.raw(table) for field in (fields.SUBJECT_BOX, fields.FACES, fields.QUIET)]
    return _scan_all(plan, columns.astype(np.int64), sizes.astype(np.int64, order="C"), points, *raw)


@compiled
def _scan_all(
    plan: Plan, columns: Integers, sizes: Integers, points: Floats, subjects: Bytes, faces: Bytes, quiet: Bytes
) -> Floats:
    worth = np.full(len(columns), -1.0)
    kept, found = np.empty((1 + len(faces), 4)), np.empty((ROUGH_STEPS**3, 5))
    sums = np.zeros((quiet.shape[0] + 1, quiet.shape[1] + 1))
    for i, column in enumerate(columns):
        left, top = subjects[0, column] / 255, subjects[1, column] / 255
        right, bottom = min(left + subjects[2, column] / 255, 1.0), min(top + subjects[3, column] / 255, 1.0)
        kept[0] = (left, top, right, bottom) if right > left else (np.nan, np.nan, np.nan, np.nan)
        heads = 0
        while heads < len(faces) and faces[heads, 2, column]:
            face = faces[heads, :, column]
            heads += 1
            kept[heads] = head_of(face[0] / 255, face[1] / 255, face[2] / 255, face[3] / 255)
        if len(plan.headlines):
            accumulate(quiet[:, :, column], sums)
        for crop in range(scan(plan, sizes[i], kept[: heads + 1], points[i], sums, ROUGH_STEPS, found)):
            worth[i] = max(worth[i], found[crop, 4])
    return worth
