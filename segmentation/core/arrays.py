"""The usual types of array, and making an array of a caller's value."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from segmentation.spec.errors import InputError

F32 = NDArray[np.float32]
F64 = NDArray[np.float64]
Mask = NDArray[np.bool_]


def as_array(name: str, value: Any, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """`np.asarray`, with an `InputError` for ragged rows and for what `dtype` cannot hold."""
    try:
        return np.asarray(value, dtype)
    except (TypeError, ValueError, OverflowError):
        wanted = "an array of numbers, with rows of equal length"
        raise InputError(f"{name} must be {wanted}; got {value!r:.60}") from None
