"""Building the tree downward, by splitting clusters in two until each is one point."""

import numpy as np
from numpy.typing import NDArray

from segmentation.clustering.tree import as_tree, check_leaves
from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F64

_MOST_ITERATIONS = 100

Members = NDArray[np.int64]


def divide(points: F64, sizes: F64) -> F64:
    """The tree over (N, D) points, each of which counts `sizes` times.

    A cluster's height is its width, √(2 Σ‖x − μ‖²), which for two points is their distance. No part
    is wider than the whole, so going down the tree by height splits the widest cluster first.
    """
    check_leaves(points, sizes)
    return as_tree(_split_all(np.array(points, np.float64, order="C"), sizes.astype(np.float64)))


@kernel
def _split_all(points: F64, sizes: F64) -> F64:
    """Each cluster is a stretch of one list of points, and a split reorders that stretch."""
    order, merges = np.arange(len(points)), np.empty((len(points) - 1, 3))
    waiting, row = [(0, len(points))], len(merges)
    while waiting:
        start, stop = waiting.pop()
        if stop - start > 1:
            count, width = _two_means(points, sizes, order[start:stop])
            row -= 1  # Filled from the end, so that children come before their parent.
            merges[row, 0], merges[row, 1], merges[row, 2] = order[start], order[stop - 1], width
            waiting.append((start, start + count))
            waiting.append((start + count, stop))
    return merges


@kernel
def _two_means(points: F64, sizes: F64, members: Members) -> tuple[int, float]:
    """Move one half of the members to the front. Returns how many that is, and the whole's width.

    A tree takes a thousand of these, mostly tiny, which is too many to set up the general loop for.
    With two centres, assigning points is asking which side of a plane they lie on. The first plane
    passes through the mean, across the coordinate that varies most.
    """
    dimensions = points.shape[1]
    normal, through = np.zeros(dimensions), np.empty(dimensions)
    error = most = 0.0
    widest = 0
    for d in range(dimensions):
        through[d] = _mean(points, sizes, members, d)
        squares = 0.0
        for i in members:
            squares += sizes[i] * (points[i, d] - through[d]) ** 2
        error += squares
        if squares > most:
            most, widest = squares, d
    normal[widest] = 1

    count = 0
    for _ in range(_MOST_ITERATIONS):
        before = count
        count, swaps = _partition(points, members, normal, through)
        if count in (0, len(members)) or (count == before and swaps == 0):
            break
        for d in range(dimensions):
            first = _mean(points, sizes, members[:count], d)
            second = _mean(points, sizes, members[count:], d)
            normal[d], through[d] = second - first, (first + second) / 2
    return min(max(count, 1), len(members) - 1), np.sqrt(2 * error)  # Equal points part anywhere.


@inline
def _mean(points: F64, sizes: F64, members: Members, d: int) -> float:
    total = weight = 0.0
    for i in members:
        total += sizes[i] * points[i, d]
        weight += sizes[i]
    return total / weight


@inline
def _partition(points: F64, members: Members, normal: F64, through: F64) -> tuple[int, int]:
    """Bring the members on or behind the plane to the front: how many, and how many had to move."""
    count = swaps = 0
    for place in range(len(members)):
        side = 0.0
        for d in range(len(normal)):
            side += normal[d] * (points[members[place], d] - through[d])
        if side <= 0:
            members[count], members[place] = members[place], members[count]
            swaps += place != count
            count += 1
    return count, swaps
