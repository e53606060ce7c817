"""Boundary relaxation: one step of iterated conditional modes, for the pixels on a boundary.

All pixels decide at once. In raster order, one change could run on down the whole window.
"""

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32, Mask
from segmentation.core.image import Labels
from segmentation.steady.frames import Rgb, squared_error
from segmentation.steady.windows import Windows

RADIUS = 2
SMOOTHNESS = 250
"""In squared colour distance: the cost of each pixel within `RADIUS` that has another label."""
INERTIA = 700
"""Likewise, the cost of relabelling a pixel that is not moving."""


@kernel
def relax(
    labels: Labels, means: F32, proposed: Labels, windows: Windows, frame: Rgb, moving: Mask
) -> Labels:
    """Each pixel takes the cheapest of its own label and its four neighbours'.

    A pixel that is not moving, on a boundary that the proposal has too, is left alone.
    """
    height, width = labels.shape
    relaxed = labels.copy()
    marks, columns = np.empty(width, np.uint8), np.empty(width + 1, np.int64)
    for top, bottom, left, right in windows:
        first, end = max(left, RADIUS), min(right, width - RADIUS)
        for y in range(max(top, RADIUS), min(bottom, height - RADIUS)):
            _mark(labels, proposed, moving, y, first, marks[: max(end - first, 0)])
            count = np.uint64(0)
            for x in range(end - first):  # Listed first, with no branch to mispredict.
                columns[count] = first + x
                count += marks[x]
            for x in columns[:count]:
                own = tried = labels[y, x]
                least = _cost(labels, means, frame, y, x, own) - (0 if moving[y, x] else INERTIA)
                around = labels[y - 1, x], labels[y, x - 1], labels[y, x + 1], labels[y + 1, x]
                for other in around:
                    if other != own and other != tried:
                        # With that label, the pixel would agree with itself too.
                        tried, cost = other, _cost(labels, means, frame, y, x, other) - SMOOTHNESS
                        if cost < least:
                            relaxed[y, x], least = other, cost
    return relaxed


@inline
def _mark(labels: Labels, proposed: Labels, moving: Mask, y: int, first: int, marks: Mask) -> None:
    """Every operand is a slice that starts at index 0, which lets the loop vectorise."""
    old = labels[y - 1, first:], labels[y, first - 1 :], labels[y + 1, first:]
    new = proposed[y - 1, first:], proposed[y, first - 1 :], proposed[y + 1, first:]
    flags = moving[y, first:]
    for x in range(len(marks)):
        supported = _on_boundary(new[0], new[1], new[2], x)
        marks[x] = _on_boundary(old[0], old[1], old[2], x) & (flags[x] | (not supported))


@inline
def _on_boundary(above: Labels, row: Labels, below: Labels, x: int) -> bool:
    own = row[x + 1]
    return (own != row[x]) | (own != row[x + 2]) | (own != above[x]) | (own != below[x])


@inline
def _cost(labels: Labels, means: F32, frame: Rgb, y: int, x: int, label: int) -> float:
    agreeing = np.int32(0)
    for down in range(2 * RADIUS + 1):
        row = labels[np.uint64(y - RADIUS + down)]
        for across in range(2 * RADIUS + 1):
            agreeing += row[np.uint64(x - RADIUS) + np.uint64(across)] == label
    return squared_error(frame, y, x, means, label) - SMOOTHNESS * agreeing
