"""The gradient by Sobel's operator, in grey levels a pixel, with the border pixel repeated.

Taken after a Gaussian blur, it is the Gaussian derivative.
"""

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32
from segmentation.core.image import Planes


def gradient(plane: F32) -> tuple[F32, F32]:
    """The slopes of an (H, W) plane down the rows and across the columns."""
    down, across = np.empty_like(plane), np.empty_like(plane)
    _fill_gradient(plane, down, across)
    return down, across


def gradient_magnitude(planes: Planes) -> F32:
    """The gradient's length as (H, W): for several channels, their root mean square."""
    magnitude = np.empty(planes.shape[1:], np.float32)
    _fill_magnitude(planes, magnitude)
    return magnitude


@inline
def _row_gradient(plane: F32, y: int, down: F32, across: F32) -> None:
    """The slopes along row `y`. The two ends are done apart, so that the rest vectorises."""
    above, row, below = plane[max(y - 1, 0)], plane[y], plane[min(y + 1, len(plane) - 1)]
    last = len(row) - 1
    for x in range(last - 1):
        down[x + 1], across[x + 1] = _sobel(above, row, below, x, x + 1, x + 2)
    for x in (0, last):
        down[x], across[x] = _sobel(above, row, below, max(x - 1, 0), x, min(x + 1, last))


@inline
def _sobel(
    above: F32, row: F32, below: F32, left: int, x: int, right: int
) -> tuple[np.float32, np.float32]:
    falling, rising = below[right] - above[left], below[left] - above[right]
    down = np.float32(2) * (below[x] - above[x]) + (falling + rising)
    across = np.float32(2) * (row[right] - row[left]) + (falling - rising)
    return down * np.float32(1 / 8), across * np.float32(1 / 8)


@kernel
def _fill_gradient(plane: F32, down: F32, across: F32) -> None:
    for y in range(len(plane)):
        _row_gradient(plane, y, down[y], across[y])


@kernel
def _fill_magnitude(planes: Planes, magnitude: F32) -> None:
    slopes = np.empty((2, magnitude.shape[1]), np.float32)
    for y in range(len(magnitude)):
        row_magnitude(planes, y, slopes, magnitude[y])


@kernel
def row_magnitude(planes: Planes, y: int, slopes: F32, magnitude: F32) -> None:
    """The gradient's length along row `y`; (2, W) `slopes` is left holding the last channel's."""
    down, across = slopes[0], slopes[1]
    for x in range(len(magnitude)):
        magnitude[x] = 0
    for channel in range(len(planes)):
        _row_gradient(planes[channel], y, down, across)
        for x in range(len(magnitude)):
            magnitude[x] += down[x] * down[x] + across[x] * across[x]
    share = np.float32(1 / len(planes))
    for x in range(len(magnitude)):
        magnitude[x] = np.sqrt(magnitude[x] * share)
