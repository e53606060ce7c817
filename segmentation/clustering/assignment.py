"""Which centre each point is nearest to, kept up to date as the centres move.

Points are taken in blocks. Most blocks lie wholly inside one cluster, which their bounding box
shows without a look at any point; the rest have two or three centres to choose from. Distances are
in float64, so the labels are those of comparing every point with every centre.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from segmentation.clustering.cloud import Features, padded
from segmentation.compiler.jit import inline, kernel, summing_kernel
from segmentation.compiler.simd import WIDTH, Vector, broadcast, extract, load, select
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.arrays import F64, Mask
from segmentation.core.image import Labels

_BLOCK = 4 * WIDTH
_BLOCKS_PER_PIECE = 4096
_ROUNDING = 1e-9  # A centre is ruled out only if it loses by more than this share.


class Assignment:
    """`labels`, with each cluster's weighted sum of coordinates and its weight in `totals`."""

    def __init__(self, points: Features, weights: F64, clusters: int, manhattan: bool) -> None:
        # Copies of the last point, of no weight, fill the last block.
        self._points = padded(points, _BLOCK, points[:, -1:])
        self._weights = padded(weights, _BLOCK, 0)
        self._labels = np.full(len(self._weights), -1, np.int32)
        self._manhattan = manhattan
        self._boxes = _bounding_boxes(self._points)
        self._uniform = np.zeros(len(self._boxes), np.bool_)
        self._pieces = spans(len(self._boxes), _BLOCKS_PER_PIECE)
        self.labels = self._labels[: len(weights)]
        self.totals = np.zeros((clusters, len(points) + 1))

    def update(self, centres: F64) -> bool:
        """Give each point to its nearest centre, the first of equals. Says whether any moved."""
        problem = (self._points, self._weights, self._manhattan, centres)

        def update_piece(piece: tuple[int, int]) -> tuple[bool, F64]:
            return _reassign(*problem, self._boxes, self._uniform, self._labels, *piece)

        any_moved = False
        for moved, change in parallel_map(update_piece, self._pieces):
            self.totals += change
            any_moved |= moved
        return any_moved


@inline
def cost(difference: float, manhattan: bool) -> float:
    """One coordinate's share of the Manhattan or the squared Euclidean distance."""
    return abs(difference) if manhattan else difference * difference


@summing_kernel
def total_cost(
    points: Features, weights: F64, manhattan: bool, centres: F64, labels: Labels
) -> float:
    """The objective: the weighted sum of each point's distance from its centre."""
    total = 0.0
    for d in range(len(points)):
        for i in range(len(labels)):
            total += weights[i] * cost(points[d, i] - centres[np.uint32(labels[i]), d], manhattan)
    return total


@kernel
def _bounding_boxes(points: Features) -> F64:
    """(blocks, D, 2): each block's least and greatest value of each coordinate."""
    boxes = np.empty((points.shape[1] // _BLOCK, len(points), 2))
    for block in range(len(boxes)):
        for d in range(len(points)):
            low = high = load(points, (d, block * _BLOCK))
            for i in range(WIDTH, _BLOCK, WIDTH):
                x = load(points, (d, block * _BLOCK + i))
                low, high = select(x < low, x, low), select(high < x, x, high)
            least, greatest = np.inf, -np.inf
            for i in range(WIDTH):
                least, greatest = min(least, extract(low, i)), max(greatest, extract(high, i))
            boxes[block, d, 0], boxes[block, d, 1] = least, greatest
    return boxes


@inline
def _filter_centres(
    boxes: F64, block: int, columns: F64, guess: int, manhattan: bool, candidates: Labels
) -> int:
    """List the centres that beat or tie the guess somewhere in the box; return how many.

    This is the test of Kanungo et al.'s filtering algorithm (2002). Another centre's lead is a sum
    over coordinates, and each term is greatest on that centre's side of the box.
    """
    count = 0
    for first in range(0, columns.shape[1], WIDTH):
        to_others = to_guess = broadcast(0)
        for d in range(len(columns)):
            others, guessed = load(columns, (d, first)), columns[d, guess]
            corner = select(guessed < others, broadcast(boxes[block, d, 1]), boxes[block, d, 0])
            to_others += cost(corner - others, manhattan)
            to_guess += cost(corner - guessed, manhattan)
        survivors = to_others <= to_guess * (1 + _ROUNDING)
        while survivors:
            candidates[np.uint64(count)] = first + trailing_zeros(survivors)
            count += 1
            survivors &= survivors - 1
    return count


@inline
def _nearest(
    points: Features, first: int, centres: F64, candidates: Labels, count: int, manhattan: bool
) -> Vector:
    """The nearest of the listed centres, for the points from `first` on."""
    least, nearest = broadcast(np.inf), broadcast(0)
    for listed in range(count):
        j = np.uint32(candidates[listed])
        distance = broadcast(0)
        for d in range(len(points)):
            distance += cost(load(points, (d, first)) - centres[j, d], manhattan)
        nearer = distance < least
        least, nearest = select(nearer, distance, least), select(nearer, j, nearest)
    return nearest


@kernel
def _reassign(
    points: Features,
    weights: F64,
    manhattan: bool,
    centres: F64,
    boxes: F64,
    uniform: Mask,
    labels: Labels,
    first_block: int,
    end_block: int,
) -> tuple[bool, F64]:
    """Returns whether any point moved, and the change in `totals`, which only those can alter.

    `uniform` marks the blocks whose points are known to share one label.
    """
    clusters, dimensions = centres.shape
    columns = np.empty((dimensions, -(-clusters // WIDTH) * WIDTH))
    for d in range(dimensions):
        for j in range(columns.shape[1]):
            columns[d, j] = centres[j, d] if j < clusters else np.inf
    change, candidates = np.zeros((clusters, dimensions + 1)), np.empty(clusters, np.int32)
    moved = False
    for block in range(first_block, end_block):
        start = block * _BLOCK
        # Any guess gives the right answer, and a near one gives a short list.
        known = start if labels[start] >= 0 or block == first_block else start - 1
        guess = np.uint32(max(labels[known], 0))
        count = _filter_centres(boxes, np.uint64(block), columns, guess, manhattan, candidates)
        if count == 1 and uniform[block]:
            continue
        uniform[block] = count == 1
        for first in range(start, start + _BLOCK, WIDTH):
            nearest = _nearest(points, first, centres, candidates, count, manhattan)
            changed = nearest != load(labels, (first,))
            while changed:
                i = trailing_zeros(changed)
                point, new = np.uint64(first + i), np.uint32(extract(nearest, i))
                if labels[point] >= 0:
                    _accumulate(points, point, -weights[point], np.uint32(labels[point]), change)
                _accumulate(points, point, weights[point], new, change)
                labels[point], moved = new, True
                changed &= changed - 1
    return moved, change


@inline
def _accumulate(points: Features, point: int, weight: float, cluster: int, totals: F64) -> None:
    for d in range(len(points)):
        totals[cluster, d] += weight * points[d, point]
    totals[cluster, len(points)] += weight
