"""The mean and the standard deviation of the window around every pixel.

A window's sum is a difference in an integral image. Only one row of that is needed at a time: the
running total, along the row, of each column's sum over the window's rows.
"""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import parallel_map, row_bands
from segmentation.core.arrays import F32, F64


def window_statistics(grey: F32, radius: int) -> tuple[F32, F32]:
    """μ and σ within `radius` rows and columns. The image is mirrored about its outer pixels."""
    rows, columns = (np.pad(np.arange(side), radius, "reflect") for side in grey.shape)
    mean, deviation = np.empty((2, *grey.shape), np.float32)
    # Each band sums its first window's rows afresh, so it is tall beside the window.
    bands = row_bands(grey.shape, least_rows=8 * radius)
    parallel_map(lambda band: _measure_band(grey, rows, columns, *band, mean, deviation), bands)
    return mean, deviation


@kernel
def _measure_band(
    grey: F32,
    rows: NDArray[np.intp],
    columns: NDArray[np.intp],
    top: int,
    bottom: int,
    mean: F32,
    deviation: F32,
) -> None:
    width = grey.shape[1]
    side = len(columns) - width + 1
    sums, squares = np.zeros(width), np.zeros(width)
    total, total_squares = np.zeros(len(columns) + 1), np.zeros(len(columns) + 1)
    nothing = np.zeros(width, np.float32)
    for y in range(top, top + side - 1):
        _slide(grey[rows[y]], nothing, sums, squares)
    for y in range(top, bottom):
        _slide(grey[rows[y + side - 1]], grey[rows[y - 1]] if y > top else nothing, sums, squares)
        running = running_squares = 0.0
        for i in range(len(columns)):
            x = np.uint64(columns[i])
            running, running_squares = running + sums[x], running_squares + squares[x]
            total[i + 1], total_squares[i + 1] = running, running_squares
        _finish_row(total, total_squares, side, mean[y], deviation[y])


@inline
def _slide(entering: F32, leaving: F32, sums: F64, squares: F64) -> None:
    for x in range(len(sums)):
        new, old = np.float64(entering[x]), np.float64(leaving[x])
        sums[x] += new - old
        squares[x] += new * new - old * old


@inline
def _finish_row(total: F64, total_squares: F64, side: int, mean: F32, deviation: F32) -> None:
    ahead, squares_ahead, share = total[side:], total_squares[side:], 1 / side**2
    for x in range(len(mean)):
        average = (ahead[x] - total[x]) * share
        variance = (squares_ahead[x] - total_squares[x]) * share - average * average
        mean[x], deviation[x] = average, np.sqrt(max(np.float32(variance), np.float32(0)))
