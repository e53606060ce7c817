"""Scanline flood fill, for one seed and a fixed predicate: the connected part of the mask f_Q."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32
from segmentation.core.image import Labels, Pixels
from segmentation.spec.points import Point

States = NDArray[np.uint8]

_FAILS, _PASSES, _TAKEN = 0, 1, 2
_EVERY_BYTE = 0x0101010101010101


def scanline_fill(
    pixels: Pixels, seed: Point, limit: np.float32, connectivity: int
) -> tuple[Labels, int, int | None]:
    """The labels, their count, and the label of the unreached pixels if there are any."""
    labels = np.empty(pixels.shape[:2], np.int32)
    rows = pixels.reshape(len(pixels), -1)
    if _fill(rows, *seed, limit, int(connectivity == 8), labels) == labels.size:
        return labels, 1, None
    return labels, 2, 1 - int(labels[seed])


def squared_distances(pixels: Pixels, seed: Point) -> F32:
    """|f(p) − f(s)|² for every pixel, as (H, W)."""
    squares = np.empty(pixels.shape[:2], np.float32)
    _fill_squares(pixels.reshape(-1), pixels[seed], squares.reshape(-1))
    return squares


@kernel
def _fill_squares(interleaved: Pixels, colour: Pixels, squares: F32) -> None:
    if len(colour) == 1:
        grey = np.float32(colour[0])
        for x in range(len(squares)):
            difference = np.float32(interleaved[x]) - grey
            squares[x] = difference * difference
    else:
        red, green, blue = np.float32(colour[0]), np.float32(colour[1]), np.float32(colour[2])
        for x in range(len(squares)):
            r = np.float32(interleaved[3 * x]) - red
            g = np.float32(interleaved[3 * x + 1]) - green
            b = np.float32(interleaved[3 * x + 2]) - blue
            squares[x] = r * r + g * g + b * b


@kernel
def _fill(rows: Pixels, y: int, x: int, limit: np.float32, reach: int, labels: Labels) -> int:
    """Write the labels and return the region's area.

    A row of the mask is worked out, in vector steps, only when the region first touches it.
    """
    height, width = labels.shape
    channels = rows.shape[1] // width
    colour = rows[y, channels * x : channels * (x + 1)]
    # A failing column on either side spares the loops a test for the border.
    mask = np.empty((height, (width + 2 + 7) // 8 * 8), np.uint8)
    words = mask.view(np.uint64)
    squares = np.empty(width, np.float32)
    stack = np.empty((height * (width + 1) + 1, 3), np.int32)
    stack[0, 0], stack[0, 1], stack[0, 2] = y, x + 1, x + 2
    top, bottom, waiting, area = y, y, 1, 0
    while waiting:
        waiting -= 1
        y, x, stop = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
        row = mask[y]
        if not top <= y < bottom:
            _fill_squares(rows[y], colour, squares)
            _test_row(squares, limit, row)
            top, bottom = min(top, y), max(bottom, y + 1)
        while x < stop:
            if row[np.uint64(x)] != _PASSES:
                x = _skip_ahead(words[y], x + 1, stop)
                continue
            left, x = _take_span(row, words[y], x)
            area += x - left
            for beside in (y - 1, y + 1):
                if 0 <= beside < height:
                    stack[waiting, 0] = beside
                    stack[waiting, 1], stack[waiting, 2] = left - reach, x + reach
                    waiting += 1
    _write_labels(mask, top, bottom, labels)
    return area


@inline
def _test_row(squares: F32, limit: np.float32, row: States) -> None:
    row[0] = _FAILS
    for x in range(len(squares)):
        row[x + 1] = squares[x] <= limit
    for x in range(len(squares) + 1, len(row)):
        row[x] = _FAILS


@inline
def _skip_ahead(words: NDArray[np.uint64], x: int, stop: int) -> int:
    """The next column worth a look, passing eight at once where none of them passes."""
    while x % 8 == 0 and x < stop and not words[x >> 3] & np.uint64(_PASSES * _EVERY_BYTE):
        x += 8
    return x


@inline
def _take_span(row: States, words: NDArray[np.uint64], x: int) -> tuple[int, int]:
    """Take the passing pixels on both sides of `x`, eight at once where possible."""
    passing, taken = np.uint64(_PASSES * _EVERY_BYTE), np.uint64(_TAKEN * _EVERY_BYTE)
    left = stop = x
    while row[np.uint64(stop)] == _PASSES:
        row[np.uint64(stop)] = _TAKEN
        stop += 1
        while stop % 8 == 0 and words[stop >> 3] == passing:
            words[stop >> 3] = taken
            stop += 8
    while row[np.uint64(left - 1)] == _PASSES:
        left -= 1
        row[np.uint64(left)] = _TAKEN
        while left % 8 == 0 and words[(left >> 3) - 1] == passing:
            left -= 8
            words[left >> 3] = taken
    return left, stop


@inline
def _write_labels(mask: States, top: int, bottom: int, labels: Labels) -> None:
    """Label 0 is whichever side holds the first pixel."""
    outside = top == 0 and mask[0, 1] == _TAKEN
    for y in range(len(labels)):
        row, taken = labels[y], mask[y, 1:]
        if top <= y < bottom:
            for x in range(len(row)):
                row[x] = (taken[x] == _TAKEN) != outside
        else:
            for x in range(len(row)):
                row[x] = outside
