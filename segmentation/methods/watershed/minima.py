"""The minima that are deep enough to start a region.

A minimum's depth, or *dynamics*, is how far water must rise in it before it spills into a lower
one. Of two equally low minima, the first in raster order counts as the lower.
"""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F64, Mask
from segmentation.core.image import Labels
from segmentation.core.union_find import Indices, find
from segmentation.methods.watershed.relief import Levels, Relief

Saddles = NDArray[np.uint32]
"""(E, 3): two basins, and the level at which water crosses from one to the other."""


def deep_minima(relief: Relief, depth: float, mask: Mask | None = None) -> Labels:
    """Markers 1, 2, ... at the first pixel of each minimum at least `depth` deep, 0 elsewhere.

    Outside a `mask` the relief is infinitely high, so each of its parts keeps its lowest minimum.
    """
    if mask is not None:
        levels = np.where(mask, relief.levels, np.int32(len(relief.heights)))
        relief = Relief(relief.values, levels, np.append(relief.heights, np.inf))
    pixels, depths = minima_and_depths(relief)
    deep = pixels[depths >= depth]
    markers = np.zeros(relief.levels.shape, np.int32)
    markers.flat[deep] = np.arange(1, len(deep) + 1)
    return markers


def minima_and_depths(relief: Relief) -> tuple[Indices, F64]:
    """Each minimum's first pixel in the flattened image, and its depth; the lowest has ∞.

    Water runs freely down to the minimum of its own basin, so only the saddles between basins need
    to be sorted and flooded: far fewer than the pixels.
    """
    levels = relief.levels
    basins = np.empty(levels.shape, np.uint32)
    _point_downhill(levels, basins)
    minima = _label_basins(basins.reshape(-1))
    finite = int(np.searchsorted(relief.heights, np.inf))  # No water crosses an infinite wall.
    saddles = _sorted_by_level(_saddles(levels, basins, finite), finite)
    bottoms = levels.reshape(-1)[minima]
    depths = _depths(saddles, bottoms, relief.heights)
    true_minima = (depths > 0) & (bottoms < finite)  # The others are parts of a plateau or a wall.
    return minima[true_minima], depths[true_minima]


@kernel
def _point_downhill(levels: Levels, downhill: Indices) -> None:
    """Point each pixel at the lowest of itself and its 4 neighbours; of equals, at the first."""
    height, width = levels.shape
    for y in range(height):
        above, row, below = levels[max(y - 1, 0)], levels[y], levels[min(y + 1, height - 1)]
        up, pointers = -width if y else 0, downhill[y]
        first = y * width
        for x in range(width - 2):
            around = (above[x + 1], row[x], row[x + 1], row[x + 2], below[x + 1])
            pointers[x + 1] = first + x + 1 + _lowest(around, up, -1, width)
        for x in (0, width - 1):
            left, right = max(x - 1, 0), min(x + 1, width - 1)
            around = (above[x], row[left], row[x], row[right], below[x])
            pointers[x] = first + x + _lowest(around, up, left - x, width)


@inline
def _lowest(around: tuple[int, int, int, int, int], up: int, left: int, down: int) -> int:
    """The step to take. A neighbour outside the image has the pixel's level, and never wins."""
    north, west, own, east, south = around
    least = min(north, west, own, east, south)
    step = 1 if east == least else down
    step = 0 if own == least else step
    step = left if (west == least) & (left != 0) else step
    return up if (north == least) & (up != 0) else step


@kernel
def _label_basins(downhill: Indices) -> Indices:
    """Overwrite each pointer with the number of its basin, and return the basins' minima."""
    size = len(downhill)
    # Sweeping each way shortens the paths that run against the sweep, with no branch.
    for pixel in range(size):
        downhill[pixel] = downhill[downhill[pixel]]
    for i in range(size):
        back = np.uint64(size - 1 - i)
        downhill[back] = downhill[downhill[downhill[back]]]
    minima, number = np.empty(size + 1, np.uint32), np.empty(size, np.uint32)
    count = 0
    for pixel in range(size):
        minimum = find(downhill, pixel)
        minima[np.uint64(count)] = pixel
        count += minimum == pixel
    for basin in range(count):
        number[minima[basin]] = basin
    for pixel in range(size):
        downhill[pixel] = number[downhill[pixel]]
    return minima[:count].copy()


@kernel
def _saddles(levels: Levels, basins: Indices, wall: int) -> Saddles:
    """Every pair of neighbours in different basins and under `wall`, listed without a branch."""
    saddles = np.empty((2 * levels.size + 1, 3), np.uint32)
    count = 0
    for y in range(len(levels)):
        row, heights = basins[y], levels[y]
        count = _list_saddles((row, row[1:]), (heights, heights[1:]), wall, saddles, count)
        if y:
            above = (levels[y - 1], heights)
            count = _list_saddles((basins[y - 1], row), above, wall, saddles, count)
    return saddles[:count]


@kernel
def _list_saddles(
    basins: tuple[Indices, Indices],
    levels: tuple[Levels, Levels],
    wall: int,
    saddles: Saddles,
    count: int,
) -> int:
    (a, b), (a_levels, b_levels) = basins, levels
    flat, end = saddles.reshape(-1), np.uint64(3 * count)
    for x in range(len(b)):
        one, other, level = a[x], b[x], max(a_levels[x], b_levels[x])
        flat[end], flat[end + np.uint64(1)], flat[end + np.uint64(2)] = one, other, level
        end += np.uint64(3 * ((one != other) & (level < wall)))
    return int(end) // 3


@kernel
def _sorted_by_level(saddles: Saddles, level_count: int) -> Saddles:
    ends = np.zeros(level_count + 1, np.uint32)
    for i in range(len(saddles)):
        ends[saddles[i, 2] + 1] += 1
    for level in range(level_count):
        ends[level + 1] += ends[level]
    ordered = np.empty_like(saddles)
    for i in range(len(saddles)):
        place = ends[saddles[i, 2]]
        ends[saddles[i, 2]] = place + 1
        for part in range(3):
            ordered[place, part] = saddles[i, part]
    return ordered


@kernel
def _depths(saddles: Saddles, bottoms: Levels, heights: F64) -> F64:
    """Join basins across rising saddles. Each join gives the higher minimum its depth."""
    depths = np.full(len(bottoms), np.inf)
    parent = np.arange(len(bottoms), dtype=np.uint32)
    for i in range(len(saddles)):
        a, b = find(parent, saddles[i, 0]), find(parent, saddles[i, 1])
        if a != b:
            a_is_lower = (np.int64(bottoms[a]) << 32) + a < (np.int64(bottoms[b]) << 32) + b
            lower, higher = (a, b) if a_is_lower else (b, a)
            parent[higher] = lower
            depths[higher] = heights[saddles[i, 2]] - heights[bottoms[higher]]
    return depths
