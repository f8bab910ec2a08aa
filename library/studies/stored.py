"""Reading one array of a step's result for many photos, in half the time that their whole findings would take."""

import zlib
from dataclasses import make_dataclass, replace
from functools import cache
from typing import Any

import msgspec
import numpy as np

from analysis.arrays import Integers
from analysis.step import Step
from library.catalog.models import StepResult


def stored_arrays(step: Step[Any], field: str, ids: Integers) -> dict[int, np.ndarray]:
    """For those of the photos that have it."""
    part, found = _narrowed(step, field), {}
    rows = StepResult.objects.filter(photo__among=ids.tolist(), step=step.name).values_list("photo", "data")
    for photo_id, data in rows:
        try:
            array = getattr(part.unpack(bytes(data)), field)
        except (msgspec.DecodeError, zlib.error):  # Damage, which `verify` mends.
            continue
        if array is not None:
            found[photo_id] = array
    return found


@cache
def _narrowed(step: Step[Any], field: str) -> Step[Any]:
    """The same step, with a result that has only this field. The others are skipped when it is unpacked."""
    return replace(step, result=make_dataclass("Part", [(field, np.ndarray | None)]))
