"""Priority flooding with a hierarchical queue: one first-in, first-out queue for each level."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import prefetch_cache_line, select
from segmentation.core.arrays import Mask
from segmentation.core.image import Labels
from segmentation.core.union_find import Indices
from segmentation.methods.watershed.relief import Levels, Relief

Cells = NDArray[np.int32]
"""The padded image, flattened. A cell holds its level until it is labelled, and then ~label,
which is negative: one load answers both questions about a neighbour."""

_BORDER = ~0
_WALL = -1  # In place of a marker: a pixel outside the mask, whose cell is like the border's.
_FEW = 4  # Fewer waiting pixels than this are not worth a batch.
_BATCH = 15  # Four bits a pixel, in one signed word.
_AHEAD = 8


def flood(relief: Relief, labels: Labels, trace: bool, mask: Mask | None = None) -> Indices:
    """Spread the markers in `labels` (0 for none) over the rest, or within `mask`, in place.

    Pixels that stay dry are 0. If `trace`, it returns the others in the order of flooding.
    """
    height, width = labels.shape
    # One block: allocators hand several smaller ones back to the system after every call.
    sizes = (len(relief.heights) + 1, len(relief.heights), (height + 2) * (width + 1))
    block = np.empty(sum(sizes) + 2 * labels.size + _AHEAD, np.uint32)
    starts, ends, unsigned_cells, queue = np.split(block, np.cumsum(sizes))
    cells = unsigned_cells.view(np.int32)
    visits = np.empty(labels.size if trace else 0, np.uint32)
    if mask is not None:
        np.copyto(labels, _WALL, where=~mask)
    _initialise(relief.levels, labels, cells, queue, starts, ends)
    flooded = _priority_flood(cells, width + 1, queue, starts, ends, visits)
    _read_labels(cells, labels)
    if trace:
        rows, columns = np.divmod(visits[:flooded], width + 1)
        visits = (rows - 1) * width + columns
    return visits


@kernel
def _initialise(
    levels: Levels, markers: Labels, cells: Cells, queue: Indices, starts: Indices, ends: Indices
) -> None:
    """Fill the cells, give each level room for all its pixels, and queue the markers.

    A level's queue runs from its entry in `starts` to that in `ends`.
    """
    height, width = levels.shape
    starts.fill(0)
    counts = starts[1:]
    for y in range(height):
        for x in range(width):
            if markers[y, x] != _WALL:  # Walls are many and of one level, and never queue.
                counts[np.uint32(levels[y, x])] += 1
    for level in range(len(ends)):
        starts[level + 1] += starts[level]
        ends[level] = starts[level]
    for x in range(width + 1):
        cells[x] = cells[len(cells) - 1 - x] = _BORDER
    for y in range(height):
        first = (y + 1) * (width + 1)
        row, marked, level_of = cells[first:], markers[y], levels[y]
        row[width] = _BORDER  # One column serves as this row's right and the next row's left.
        row_largest = np.int32(0)
        for x in range(width):
            marker, level = marked[x], level_of[x]
            row[x] = ~max(marker, 0) if marker else level
            row_largest = max(row_largest, marker)
        for x in range(width if row_largest else 0):
            if marked[x] > 0:
                _enqueue(queue, ends, np.uint32(level_of[x]), first + x)


@inline
def _enqueue(queue: Indices, ends: Indices, level: Any, cell: Any) -> None:
    end = ends[level]
    queue[end], ends[level] = cell, end + 1


@kernel
def _priority_flood(
    cells: Cells, stride: int, queue: Indices, starts: Indices, ends: Indices, visits: Indices
) -> int:
    """Empty each level's queue in turn, and return how many pixels that was.

    Pixels found below the water wait their turn at its present level. There may be more of them
    than the level has room for, so they go to an overflow that follows all the queues.
    """
    overflow = np.int64(starts[-1])
    states = np.empty(4 * _BATCH, np.int32)
    visited = 0
    for water in range(len(ends)):
        head, tail = np.int64(starts[water]), np.int64(ends[water])
        ends[water] = overflow
        while head < tail:
            if tail - head < _FEW:
                count = 1
                _prefetch_around(cells, queue[np.uint64(head + _AHEAD)], stride)
                _visit(cells, stride, queue[np.uint64(head)], water, queue, ends)
            else:
                count = min(int(tail - head), _BATCH)
                batch = queue[head:]
                unlabelled = _label_neighbours(cells, stride, batch, count, states)
                _enqueue_unlabelled(unlabelled, states, stride, batch, water, queue, ends)
            for i in range(count if len(visits) else 0):
                visits[visited + i] = queue[head + i]
            head, visited = head + count, visited + count
            if head > overflow:
                tail = np.int64(ends[water])
            elif head == tail:
                head, tail = overflow, np.int64(ends[water])
    return visited


@inline
def _prefetch_around(cells: Cells, cell: int, stride: int) -> None:
    """The front is scattered all over memory, so ask for a pixel's rows before its turn."""
    prefetch_cache_line(cells, cell - stride)
    prefetch_cache_line(cells, cell)
    prefetch_cache_line(cells, cell + stride)


@inline
def _visit(cells: Cells, stride: int, cell: int, water: int, queue: Indices, ends: Indices) -> None:
    """The plain step: label each unlabelled neighbour, and queue it no lower than the water."""
    for side in range(4):
        other = _beside(cell, side, stride)
        level = int(cells[other])
        if level >= 0:
            cells[other] = cells[cell]
            _enqueue(queue, ends, np.uint64(max(level, water)), other)


@inline
def _beside(cell: int, side: int, stride: int) -> np.uint64:
    """Sides 0 to 3 are up, left, right and down."""
    distance = select(0 < side < 3, 1, stride)
    return np.uint64(cell + select(side < 2, -distance, distance))


@inline
def _label_neighbours(cells: Cells, stride: int, batch: Indices, count: int, states: Cells) -> int:
    """Half the plain step for a batch: returns a bit for each neighbour that was unlabelled.

    Which ones were is unpredictable, so nothing here branches on it.
    """
    unlabelled = 0
    for i in range(count):
        _prefetch_around(cells, batch[i + _AHEAD], stride)
        cell = batch[i]
        label = cells[cell]
        sides = 0
        for side in range(4):
            other = _beside(cell, side, stride)
            state = cells[other]
            cells[other], states[4 * i + side] = select(state < 0, state, label), state
            sides |= int(state >= 0) << side
        unlabelled |= sides << (4 * i)
    return unlabelled


@inline
def _enqueue_unlabelled(
    unlabelled: int,
    states: Cells,
    stride: int,
    batch: Indices,
    water: int,
    queue: Indices,
    ends: Indices,
) -> None:
    while unlabelled:
        bit = trailing_zeros(unlabelled)
        unlabelled &= unlabelled - 1
        other = _beside(batch[np.uint64(bit >> 2)], bit & 3, stride)
        _enqueue(queue, ends, np.uint64(max(states[np.uint64(bit)], water)), other)


@kernel
def _read_labels(cells: Cells, labels: Labels) -> None:
    height, width = labels.shape
    for y in range(height):
        row, labelled = labels[y], cells[(y + 1) * (width + 1) :]
        for x in range(width):
            row[x] = max(~labelled[x], 0)
