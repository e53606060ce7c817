"""The exact Euclidean distance transform: first within each column, then along each row."""

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import WIDTH, Vector, load_f32, select, store
from segmentation.core.arrays import F32, Mask


def distance_transform(mask: Mask) -> F32:
    """How far each pixel is from the nearest false one. With none, it is at least H + W."""
    # The search along a row is as long as the distance found, which a wide strip does not bound.
    if mask.shape[1] > 4 * mask.shape[0]:
        return distance_transform(mask.T.copy()).T.copy()
    distance = np.empty(mask.shape, np.float32)
    _within_columns(mask, distance)
    _along_rows(distance)
    return distance


@kernel
def _within_columns(mask: Mask, distance: F32) -> None:
    """Down and then up, a whole row at a time."""
    height, width = mask.shape
    above = np.full(width, height + width, np.float32)
    for y in range(height):
        row, inside = distance[y], mask[y]
        for x in range(width):
            row[x] = (above[x] + np.float32(1)) * np.float32(inside[x])
        above = row
    for y in range(height - 2, -1, -1):
        row, below = distance[y], distance[y + 1]
        for x in range(width):
            row[x] = min(row[x], below[x] + np.float32(1))


@kernel
def _along_rows(distance: F32) -> None:
    width = distance.shape[1]
    squares = np.full(3 * width + 2 * WIDTH, np.inf, np.float32)
    own, least = squares[width:], np.empty(width + WIDTH, np.float32)
    for row in distance:
        for x in range(width):
            own[x] = row[x] * row[x]
        for x in range(0, width, WIDTH):
            # The last eight pixels end with the row, so that none of them is infinitely far.
            first = max(min(x, width - WIDTH), 0)
            store(least, first, _least_square(squares, width + first, width))
        for x in range(width):
            row[x] = np.sqrt(least[x])


@inline
def _least_square(squares: F32, x: int, width: int) -> Vector:
    """The least k² + g(x ± k)² for eight pixels. It stops once k² alone is too much for all."""
    least = load_f32(squares, x)
    k = 1
    while k < width and k * k < least:
        left, right = load_f32(squares, x - k), load_f32(squares, x + k)
        candidate = select(left < right, left, right) + k * k
        least = select(candidate < least, candidate, least)
        k += 1
    return least
