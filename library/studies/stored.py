"""Reading one step's results for thousands of photos, with less work for each than `load_findings` does."""

import zlib
from dataclasses import make_dataclass, replace
from functools import cache
from typing import Any

import msgspec
import numpy as np

from analysis.arrays import Integers
from analysis.step import Result, Step
from library.catalog.models import StepResult


def stored_results(step: Step[Result], ids: Integers) -> dict[int, Result]:
    """For those of the photos that have one."""
    found = {}
    rows = StepResult.objects.filter(photo__among=ids.tolist(), step=step.name).values_list("photo", "data")
    for photo_id, data in rows:
        try:
            found[photo_id] = step.unpack(bytes(data))
        except (msgspec.DecodeError, zlib.error):  # Damage, which `verify` mends.
            continue
    return found


def stored_arrays(step: Step[Any], field: str, ids: Integers) -> dict[int, np.ndarray]:
    """One field of each result, where it is not None."""
    parts = stored_results(_narrowed(step, field), ids)
    return {photo_id: array for photo_id, part in parts.items() if (array := getattr(part, field)) is not None}


@cache
def _narrowed(step: Step[Any], field: str) -> Step[Any]:
    """The same step, with a result that has only this field. The others are skipped when it is unpacked."""
    return replace(step, result=make_dataclass("Part", [(field, np.ndarray | None)]))
