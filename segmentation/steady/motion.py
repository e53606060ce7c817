"""Global motion compensation: the one shift, in whole pixels, that best aligns two frames."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F64
from segmentation.steady.frames import Rgb

Shift = tuple[int, int]
"""How far the scene has moved down and to the right."""

SAMPLED_ROWS = 24
OUTLIER = 24
"""Differences are capped here, so that an object which moves by itself has little say."""
CLEAR_GAIN = 0.9
"""A shift is believed only if it leaves less than this share of the mismatch."""

_COARSE = np.array(list(product(range(-4, 5), repeat=2)))
_NEIGHBOURS = np.array(sorted(product((-1, 0, 1), repeat=2), key=any))


def camera_shift(before: Rgb, now: Rgb) -> Shift:
    """Search a coarse grid, then descend. It reaches about a tenth of the shorter side."""
    step = min(now.shape[:2]) // 64 + 1
    reach = min(6 * step, min(now.shape[:2]) // 4)
    grid = np.clip(step * _COARSE, -reach, reach)
    costs = mismatches(before, now, grid, reach)
    best, at_rest = grid[costs.argmin()], costs[len(grid) // 2]
    while True:
        near = np.clip(best + _NEIGHBOURS, -reach, reach)
        costs = mismatches(before, now, near, reach)
        if costs.argmin() == 0:
            return (int(best[0]), int(best[1])) if costs[0] < CLEAR_GAIN * at_rest else (0, 0)
        best = near[costs.argmin()]


@kernel
def mismatches(before: Rgb, now: Rgb, shifts: NDArray[np.int64], reach: int) -> F64:
    """For each shift, the sum of capped absolute differences over a sample of rows."""
    height, width, _ = now.shape
    old, new = before.reshape(height, -1), now.reshape(height, -1)
    costs = np.zeros(len(shifts))
    for y in range(reach, height - reach, max(height // SAMPLED_ROWS, 1)):
        row = new[y, 3 * reach : 3 * (width - reach)]
        for at in range(len(shifts)):
            source = old[y - shifts[at, 0], 3 * (reach - shifts[at, 1]) :]
            total = np.uint32(0)
            for i in range(len(row)):
                gap = np.uint8(max(row[i], source[i]) - min(row[i], source[i]))
                total = np.uint32(total + min(gap, np.uint8(OUTLIER)))
            costs[at] += total
    return costs


def shifted(array: NDArray[Any], shift: Shift) -> NDArray[Any]:
    """`array` moved with the scene. What comes into view repeats the old border."""
    (down, right), (height, width) = shift, array.shape[:2]
    top, bottom, left, end = (
        max(down, 0),
        height + min(down, 0),
        max(right, 0),
        width + min(right, 0),
    )
    moved = np.empty_like(array)
    moved[top:bottom, left:end] = array[top - down : bottom - down, left - right : end - right]
    moved[:top], moved[bottom:] = moved[top], moved[bottom - 1]
    moved[:, :left], moved[:, end:] = moved[:, left, None], moved[:, end - 1, None]
    return moved
