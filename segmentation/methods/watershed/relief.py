"""The relief to flood. Only the order of its heights matters, so they become whole levels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from segmentation.compiler.jit import kernel
from segmentation.compiler.threads import parallel_map, row_bands
from segmentation.core.arrays import F32, F64, as_array
from segmentation.core.blur import blur_into
from segmentation.core.gradient import row_magnitude
from segmentation.core.image import Pixels, Planes
from segmentation.spec.errors import InputError

Levels = NDArray[np.int32]
Order = NDArray[np.int64]

_LEVELS_PER_UNIT = 16
_GRADIENT_HEIGHTS = np.arange(181 * _LEVELS_PER_UNIT) / _LEVELS_PER_UNIT  # Past 127.5 √2.


class Relief(NamedTuple):
    values: NDArray[Any]
    """(H, W) heights."""
    levels: Levels
    """(H, W) indices into `heights`."""
    heights: F64
    """Ascending."""


def gradient_relief(pixels: Pixels, sigma: float) -> Relief:
    """The Gaussian gradient's magnitude, to the nearest sixteenth of a grey level a pixel."""
    height, width, channels = pixels.shape
    blurred = np.empty((channels, height, width), np.float32)
    blur_into(pixels, sigma, blurred)
    values, levels = np.empty((height, width), np.float32), np.empty((height, width), np.int32)
    bands = row_bands(levels.shape)
    parallel_map(lambda band: _measure_band(blurred, *band, values, levels), bands)
    return Relief(values, levels, _GRADIENT_HEIGHTS)


@kernel
def _measure_band(blurred: Planes, top: int, bottom: int, values: F32, levels: Levels) -> None:
    slopes = np.empty((2, values.shape[1]), np.float32)
    for y in range(top, bottom):
        magnitude, level_of = values[y], levels[y]
        row_magnitude(blurred, y, slopes, magnitude)
        for x in range(len(magnitude)):
            level = np.int32(magnitude[x] * np.float32(_LEVELS_PER_UNIT) + np.float32(0.5))
            level_of[x], magnitude[x] = level, np.float32(level) * np.float32(1 / _LEVELS_PER_UNIT)


def given_relief(relief: ArrayLike, shape: tuple[int, ...]) -> Relief:
    """The caller's own heights, ranked exactly as float64 numbers."""
    values = np.require(as_array("relief", relief), requirements=["C", "ALIGNED", "WRITEABLE"])
    if values.dtype.kind not in "biuf" or values.shape != shape:
        got = f"{values.dtype} of shape {values.shape}"
        raise InputError(f"relief must be numbers in the image's shape {shape}; got {got}")
    low, high = values.min(), values.max()
    if not (np.isfinite(low) and np.isfinite(high)):
        raise InputError("relief must be finite; it holds NaN or infinity")
    if values.dtype.kind != "f" and -(2**16) < int(low) <= int(high) < 2**16:
        levels = np.subtract(values, int(low), dtype=np.int32, casting="unsafe")
        return Relief(values, levels, np.arange(int(low), int(high) + 1, dtype=np.float64))
    levels = np.empty(values.shape, np.int32)
    order, ascending = _sort(values.reshape(-1).astype(np.float64, copy=False))
    return Relief(values, levels, _rank(order, ascending, levels.reshape(-1)))


def _sort(values: F64) -> tuple[Order, F64]:
    """The order of the values, and the values in that order.

    numpy sorts several times faster than it argsorts, so each index rides in its value's last bits.
    """
    index_bits = (1 << len(values).bit_length()) - 1
    order, ascending = _tagged(values.view(np.int64), index_bits), np.empty_like(values)
    order.sort()
    if _untag(order, index_bits, values, ascending):
        return order, ascending
    order = values.argsort()
    return order, values[order]


@kernel
def _tagged(bits: Order, index_bits: int) -> Order:
    keys = np.empty(len(bits), np.int64)
    for i in range(len(bits)):
        in_order = bits[i] ^ ((bits[i] >> 63) & (2**63 - 1))  # Negative floats count backwards.
        keys[i] = (in_order & ~index_bits) | i
    return keys


@kernel
def _untag(order: Order, index_bits: int, values: F64, ascending: F64) -> bool:
    """Put right, by insertion, values that differed only in the bits lost. False if too many."""
    for i in range(len(order)):
        order[i] &= index_bits
        ascending[i] = values[np.uint64(order[i])]
    moves_left = 8 * len(order)
    for i in range(len(order) - 1):
        place = i
        while place >= 0 and ascending[place + 1] < ascending[place]:
            ascending[place], ascending[place + 1] = ascending[place + 1], ascending[place]
            order[place], order[place + 1] = order[place + 1], order[place]
            place, moves_left = place - 1, moves_left - 1
        if moves_left < 0:
            return False
    return True


@kernel
def _rank(order: Order, ascending: F64, levels: Levels) -> F64:
    """Give each pixel its level, and return the distinct heights in place of `ascending`."""
    level, previous = 0, ascending[0]
    for i in range(len(order)):
        height = ascending[i]
        level += height != previous
        levels[np.uint64(order[i])], ascending[np.uint64(level)], previous = level, height, height
    return ascending[: level + 1]
