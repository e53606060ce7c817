"""Which centre each point is nearest to, kept up to date as the centres move.

Points are taken in blocks. Most blocks lie wholly inside one cluster, which their bounding box
shows without a look at any point; the rest have two or three centres to choose from. Distances are
in float64, so the labels are those of comparing every point with every centre.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from segmentation.clustering.cloud import Features, Floats, padded
from segmentation.compiler.jit import inline, kernel, summing_kernel
from segmentation.compiler.lanes import WIDTH, Lanes, lane, load, spread, where
from segmentation.compiler.threads import parallel_map, spans
from segmentation.core.image import Labels

_BLOCK = 4 * WIDTH
_BLOCKS_A_PIECE = 4096
_ROUNDING = 1e-9  # A centre is ruled out only if it loses by more than this share.


class Assignment:
    """`labels`, with each cluster's weighted sum of coordinates and its weight in `totals`."""

    def __init__(self, points: Features, weights: Floats, clusters: int, manhattan: bool) -> None:
        # Copies of the last point, of no weight, fill the last block.
        self._points = padded(points, _BLOCK, points[:, -1:])
        self._weights = padded(weights, _BLOCK, 0)
        self._labels = np.full(len(self._weights), -1, np.int32)
        self._manhattan = manhattan
        self._boxes = _bounding_boxes(self._points)
        self._settled = np.zeros(len(self._boxes), np.bool_)
        self._pieces = spans(len(self._boxes), _BLOCKS_A_PIECE)
        self.labels = self._labels[: len(weights)]
        self.totals = np.zeros((clusters, len(points) + 1))

    def update(self, centres: Floats) -> bool:
        """Give each point to its nearest centre, the first of equals. Says whether any moved."""
        problem = (self._points, self._weights, self._manhattan, centres)

        def update_piece(piece: tuple[int, int]) -> tuple[bool, Floats]:
            return _reassign(*problem, self._boxes, self._settled, self._labels, *piece)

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
    points: Features, weights: Floats, manhattan: bool, centres: Floats, labels: Labels
) -> float:
    """The objective: the weighted sum of each point's distance from its centre."""
    total = 0.0
    for d in range(len(points)):
        for i in range(len(labels)):
            total += weights[i] * cost(points[d, i] - centres[np.uint32(labels[i]), d], manhattan)
    return total


@kernel
def _bounding_boxes(points: Features) -> Floats:
    """(blocks, D, 2): each block's least and greatest value of each coordinate."""
    boxes = np.empty((points.shape[1] // _BLOCK, len(points), 2))
    for block in range(len(boxes)):
        for d in range(len(points)):
            low = high = load(points, (d, block * _BLOCK))
            for i in range(WIDTH, _BLOCK, WIDTH):
                x = load(points, (d, block * _BLOCK + i))
                low, high = where(x < low, x, low), where(high < x, x, high)
            least, greatest = np.inf, -np.inf
            for i in range(WIDTH):
                least, greatest = min(least, lane(low, i)), max(greatest, lane(high, i))
            boxes[block, d, 0], boxes[block, d, 1] = least, greatest
    return boxes


@inline
def _shortlist(
    boxes: Floats, block: int, columns: Floats, favourite: int, manhattan: bool, shortlist: Labels
) -> int:
    """List the centres that beat or tie the favourite somewhere in the box; return how many.

    A rival's lead is a sum over coordinates, and each term is greatest on the rival's side.
    """
    count = 0
    for first in range(0, columns.shape[1], WIDTH):
        rivals = held = spread(0)
        for d in range(len(columns)):
            theirs, ours = load(columns, (d, first)), columns[d, favourite]
            corner = where(ours < theirs, boxes[block, d, 1], boxes[block, d, 0])
            rivals += cost(corner - theirs, manhattan)
            held += cost(corner - ours, manhattan)
        contenders = rivals <= held * (1 + _ROUNDING)
        while contenders:
            shortlist[np.uint64(count)] = first + trailing_zeros(contenders)
            count += 1
            contenders &= contenders - 1
    return count


@inline
def _nearest(
    points: Features, first: int, centres: Floats, shortlist: Labels, count: int, manhattan: bool
) -> Lanes:
    """The nearest of the listed centres, for the points from `first` on."""
    least, whose = spread(np.inf), spread(0)
    for listed in range(count):
        j = np.uint32(shortlist[listed])
        distance = spread(0)
        for d in range(len(points)):
            distance += cost(load(points, (d, first)) - centres[j, d], manhattan)
        nearer = distance < least
        least, whose = where(nearer, distance, least), where(nearer, j, whose)
    return whose


@kernel
def _reassign(
    points: Features,
    weights: Floats,
    manhattan: bool,
    centres: Floats,
    boxes: Floats,
    settled: NDArray[np.bool_],
    labels: Labels,
    first_block: int,
    end_block: int,
) -> tuple[bool, Floats]:
    """Returns whether any point moved, and the change in `totals`, which only those can alter.

    `settled` marks the blocks whose points are known to share one label.
    """
    clusters, dimensions = centres.shape
    columns = np.empty((dimensions, -(-clusters // WIDTH) * WIDTH))
    for d in range(dimensions):
        for j in range(columns.shape[1]):
            columns[d, j] = centres[j, d] if j < clusters else np.inf
    change, shortlist = np.zeros((clusters, dimensions + 1)), np.empty(clusters, np.int32)
    moved = False
    for block in range(first_block, end_block):
        start = block * _BLOCK
        # Any favourite gives the right answer, and a near one gives a short list.
        known = start if labels[start] >= 0 or block == first_block else start - 1
        favourite = np.uint32(max(labels[known], 0))
        count = _shortlist(boxes, np.uint64(block), columns, favourite, manhattan, shortlist)
        if count == 1 and settled[block]:
            continue
        settled[block] = count == 1
        for first in range(start, start + _BLOCK, WIDTH):
            whose = _nearest(points, first, centres, shortlist, count, manhattan)
            movers = whose != load(labels, (first,))
            while movers:
                i = trailing_zeros(movers)
                point, new = np.uint64(first + i), np.uint32(lane(whose, i))
                if labels[point] >= 0:
                    _carry(points, point, -weights[point], np.uint32(labels[point]), change)
                _carry(points, point, weights[point], new, change)
                labels[point], moved = new, True
                movers &= movers - 1
    return moved, change


@inline
def _carry(points: Features, point: int, weight: float, cluster: int, totals: Floats) -> None:
    for d in range(len(points)):
        totals[cluster, d] += weight * points[d, point]
    totals[cluster, len(points)] += weight
