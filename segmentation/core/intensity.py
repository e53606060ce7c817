"""Which of an image's values count as black and white.

A camera with 12 bits, or a dim scene, fills a small part of a 16-bit type. Read over the whole of
that type it would be nearly flat, so it is read over its own range.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.spec.errors import InputError

Range = tuple[float, float]
"""The values that count as black and as white."""

_WHITE = 65535
_TYPE_RANGES: dict[type, Range] = {np.uint8: (0, 255), np.uint16: (0, _WHITE)}
_ROUNDING = 1e-5  # How far past 0..1 a sum of float32 products may land.
_PIXELS_PER_STRAY = 1000
_SMALLEST_OBJECT = 3
_BLOCK = 2**15


def checked_range(given: Any) -> Range:
    pair = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(pair, list | tuple) and len(pair) == 2:
        low, high = (end.item() if isinstance(end, np.generic) else end for end in pair)
        if {type(low), type(high)} <= {int, float} and -1e300 < low < high < 1e300:
            return low, high
    wanted = "two numbers (low, high), with low under high"
    raise InputError(f"in_range must be {wanted}; got {given!r:.60}")


def type_range(values: NDArray[Any]) -> Range:
    """Black and white by convention: of uint8, uint16, and floats in 0..1. Others are refused."""
    if known := _TYPE_RANGES.get(values.dtype.type):
        return known
    if values.dtype.kind != "f":
        problem = f"has dtype {values.dtype}"
    elif np.isnan(low := values.min()):
        problem = "holds NaN"
    elif not _within_unit(low, high := values.max()):
        problem = f"holds floats from {low!s} to {high!s}"
    else:
        return 0, 1
    raise InputError(
        f"image {problem}; pass uint8, uint16, or floats in 0..1, or give the values that count "
        f"as black and white, such as in_range={automatic_range(values)}"
    )


def automatic_range(values: NDArray[Any]) -> Range:
    """The type's range, or the image's own if that is at most a quarter as wide.

    Values that fit no convention always get their own range. NaN and infinity are left out.
    """
    if values.dtype.type is np.uint8:
        return 0, 255
    values = values.astype(np.float32) if values.dtype.type is np.float16 else values
    least, most = _extremes(values)
    if math.isinf(least) or math.isinf(most):
        return automatic_range(np.where(np.isinf(values), np.nan, values))
    if math.isnan(least):
        return 0, 1
    white = 1 if values.dtype.kind == "f" else _WHITE
    few = values.shape[0] * values.shape[1] // _PIXELS_PER_STRAY
    if _within_unit(least / white, most / white) and _least_span(values, few) > white / 4:
        return 0, white  # Most photos end here, without the search for strays.
    low, high = _without_strays(values, least, most, few)
    if _within_unit(low / white, high / white) and (
        low == high or high - low > white / 4 or _is_widened_eight_bit(values, white)
    ):
        return 0, white
    return (low, high) if low < high else (min(low, 0), max(high, 0))


def rescaled(values: NDArray[Any], in_range: Range) -> NDArray[np.uint8] | NDArray[np.uint16]:
    """The image in a type whose whole range stands for `in_range`. NaN becomes black."""
    if in_range == _TYPE_RANGES.get(values.dtype.type):
        return values if values.dtype.isnative else values.astype(np.uint16)
    low, high = in_range
    levels = np.empty(values.shape, np.uint16)
    rows = max(_BLOCK * len(values) // values.size, 1)  # A float64 copy of it all would be large.
    for top in range(0, len(values), rows):
        block = values[top : top + rows].astype(np.float64)
        np.fmin(np.fmax(block, low, out=block), high, out=block)
        block -= low
        block /= high - low
        block *= _WHITE
        levels[top : top + rows] = np.rint(block, out=block)
    return levels


def _within_unit(low: float, high: float) -> bool:
    return float(low) >= -_ROUNDING and float(high) <= 1 + _ROUNDING


def _extremes(values: NDArray[Any]) -> Range:
    return np.fmin.reduce(values, axis=None).item(), np.fmax.reduce(values, axis=None).item()


def _is_widened_eight_bit(values: NDArray[Any], white: int) -> bool:
    if (rescaled(values[::8, ::8], (0, white)) % 257).any():  # Most images end here.
        return False
    levels = rescaled(values, (0, white))
    return bool(levels.min() < levels.max() and not (levels % 257).any())


def _least_span(values: NDArray[Any], few: int) -> float:
    """What a thinned copy spans without its `few` darkest and brightest: no more than the whole."""
    thinned = np.sort(values[::8, ::8], axis=None)
    return 0 if np.isnan(thinned[-1]) else thinned[-few - 1].item() - thinned[few].item()


def _without_strays(values: NDArray[Any], least: float, most: float, few: int) -> Range:
    """The extremes, but for hot and dead pixels: those that are few, scattered and far out."""
    # The darkest and the brightest value that fill a small square belong to objects.
    low = _extremes(_over_squares(np.maximum, values))[0]
    high = _extremes(_over_squares(np.minimum, values))[1]
    if math.isnan(low):
        return least, most
    # So do values that many pixels reach, as on thin lines.
    if len(darker := values[values < low]) > few:
        low = np.partition(darker, few)[few].item()
    if len(brighter := values[values > high]) > few:
        high = np.partition(brighter, -few - 1)[-few - 1].item()
    if low >= high:
        return least, most
    margin = (high - low) / 2
    outer = np.concatenate([darker, brighter])
    near = outer[(outer >= np.float64(low - margin)) & (outer <= np.float64(high + margin))]
    return near.min(initial=low).item(), near.max(initial=high).item()


def _over_squares(combine: Callable[..., NDArray[Any]], values: NDArray[Any]) -> NDArray[Any]:
    for _ in range(_SMALLEST_OBJECT - 1):
        if values.shape[0] > 1:
            values = combine(values[1:], values[:-1])
        if values.shape[1] > 1:
            values = combine(values[:, 1:], values[:, :-1])
    return values
