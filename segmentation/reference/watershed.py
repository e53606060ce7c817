"""The watershed with a priority queue, one pixel at a time."""

from heapq import heappop, heappush
from itertools import count

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64
from segmentation.reference.grid import Pixel, neighbours


def flood(relief: F64, markers: NDArray[np.int32]) -> NDArray[np.int32]:
    """Spread the markers (0 for none): lowest first, ties first in, first out. −1 is a wall."""
    labels, arrival = markers.copy(), count()
    queue: list[tuple[float, int, Pixel]] = []
    for y, x in np.argwhere(markers > 0).tolist():
        heappush(queue, (relief[y, x], next(arrival), (y, x)))
    while queue:
        water, _, p = heappop(queue)
        for q in neighbours(p, relief.shape):
            if not labels[q]:
                labels[q] = labels[p]
                heappush(queue, (max(relief[q], water), next(arrival), q))
    return labels


def depth(relief: F64, start: Pixel) -> float:
    """How far water must rise at `start` to reach a lower pixel, or an equal and earlier one."""
    shore, seen = [(relief[start], start)], {start}
    while shore:
        water, p = heappop(shore)
        if (relief[p], p) < (relief[start], start):
            return water - relief[start]
        for q in set(neighbours(p, relief.shape)) - seen:
            seen.add(q)
            heappush(shore, (max(relief[q], water), q))
    return np.inf


def watershed(relief: F64, least_depth: float) -> NDArray[np.int32]:
    """Flood from the minima that are deep enough."""
    markers = np.zeros(relief.shape, np.int32)
    for y, x in np.ndindex(relief.shape):
        if 0 < depth(relief, (y, x)) >= least_depth:
            markers[y, x] = markers.max() + 1
    return flood(relief, markers)
