"""Array types, and the one way that loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])


# Division by zero is as in NumPy, since Python's check for it keeps loops from being vectorised.
_OPTIONS: dict[str, Any] = {"cache": True, "nogil": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile with numba on first call, keep the result on disk, and release the GIL while it runs."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """As `compiled`, but copied into its callers: for small functions that a loop calls millions of times."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))
