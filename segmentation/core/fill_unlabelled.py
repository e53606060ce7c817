"""Giving each unlabelled pixel the label of a region beside it."""

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32
from segmentation.core.image import Labels
from segmentation.core.labels import UNLABELLED, renumber
from segmentation.core.union_find import Indices

Candidate = tuple[np.int32, np.float32]
"""A neighbour's label, and how far away it is in grey."""

_QUEUED = UNLABELLED - 1
_NO_CANDIDATE = (np.int32(UNLABELLED), np.float32(np.inf))
_SWEEP_ADVANTAGE = 100  # Sweeping pays while a round fills one pixel in this many.


def fill_unlabelled(labels: Labels, count: int, grey: F32) -> int:
    """Fill the `UNLABELLED` pixels in place, renumber, and return the number of labels.

    In each round, every such pixel with a labelled 4-neighbour takes the label of the one nearest
    to it in grey; ties go up, left, right, down. With no label at all, the image is one region.
    """
    if count == 0:
        labels.fill(0)
        return 1
    rows_waiting = _sweep_while_busy(labels, grey)
    _follow_front(labels.reshape(-1), grey.reshape(-1), labels.shape[1], rows_waiting)
    return len(renumber(labels, count))


@inline
def _nearer(best: Candidate, label: np.int32, difference: np.float32) -> Candidate:
    distance = abs(difference)
    better = (label >= 0) & (distance < best[1])
    return label if better else best[0], distance if better else best[1]


@kernel
def _sweep_while_busy(labels: Labels, grey: F32) -> Labels:
    """Do the first rounds on whole rows, in vector steps; return how many wait in each row."""
    height, width = labels.shape
    waiting = np.full(height, width, np.int32)
    # Each row as it was before this round, with an unlabelled pixel at either end.
    before = np.full((2, width + 2), UNLABELLED, np.int32)
    padded_grey = np.zeros(width + 2, np.float32)
    filled = labels.size
    while filled * _SWEEP_ADVANTAGE >= labels.size:
        filled, above = 0, labels[0]
        for y in range(height):
            if waiting[y] == 0:
                above = labels[y]
                continue
            row, down = before[y % 2], min(y + 1, height - 1)
            was_waiting = _copy_inside(labels[y], row, grey[y], padded_grey)
            # Beyond the top and bottom a pixel meets itself, which offers nothing.
            above, below = above if y else row[1:], labels[down] if down > y else row[1:]
            greys = (grey[max(y - 1, 0)], padded_grey, grey[down])
            waiting[y] = _sweep_row((above, row, below), greys, labels[y])
            filled, above = filled + was_waiting - waiting[y], row[1:]
    return waiting


@inline
def _copy_inside(labels: Labels, row: Labels, grey: F32, padded_grey: F32) -> int:
    waiting = np.int32(0)
    for x in range(len(labels)):
        row[x + 1], padded_grey[x + 1] = labels[x], grey[x]
        waiting = np.int32(waiting + (labels[x] < 0))
    return int(waiting)


@inline
def _sweep_row(rows: tuple[Labels, ...], greys: tuple[F32, ...], chosen: Labels) -> int:
    (above, row, below), (grey_above, grey, grey_below) = rows, greys
    waiting = np.int32(0)
    for x in range(len(chosen)):
        label, own = row[x + 1], grey[x + 1]
        best = _nearer(_NO_CANDIDATE, above[x], grey_above[x] - own)
        best = _nearer(best, row[x], grey[x] - own)
        best = _nearer(best, row[x + 2], grey[x + 2] - own)
        best = _nearer(best, below[x], grey_below[x] - own)
        label = label if label >= 0 else best[0]
        chosen[x] = label
        waiting = np.int32(waiting + (label < 0))
    return int(waiting)


@kernel
def _follow_front(labels: Labels, grey: F32, width: int, rows_waiting: Labels) -> None:
    """Do the remaining rounds on their own pixels alone, which keeps the time linear."""
    room = rows_waiting.sum() + 1
    front, following = np.empty(room, np.uint32), np.empty(room, np.uint32)
    chosen = np.empty(room, np.int32)
    count = 0
    for y, waiting in enumerate(rows_waiting):
        pixel, stop = y * width, count + waiting
        while count < stop:
            if labels[np.uint64(pixel)] < 0:
                front[count], count = pixel, count + 1
            pixel += 1
    while count:
        # A round chooses before it writes, so the order of its pixels plays no part.
        for i in range(count):
            best = _NO_CANDIDATE
            for other in _neighbours(np.int64(front[i]), width, len(labels)):
                best = _nearer(best, labels[other], grey[other] - grey[front[i]])
            chosen[i] = best[0]
        for i in range(count):
            labels[front[i]] = chosen[i]
        count = _next_front(labels, width, front[:count], following)
        front, following = following, front


@inline
def _neighbours(pixel: int, width: int, size: int) -> tuple[np.uint64, ...]:
    """Up, left, right and down. The pixel itself stands in for those outside the image."""
    x = np.uint32(np.uint32(pixel) % np.uint32(width))
    return (
        np.uint64(pixel - width if pixel >= width else pixel),
        np.uint64(pixel - (x > 0)),
        np.uint64(pixel + (x < width - 1)),
        np.uint64(pixel + width if pixel + width < size else pixel),
    )


@inline
def _next_front(labels: Labels, width: int, last: Indices, front: Indices) -> int:
    count = 0
    for pixel in last:
        if labels[pixel] >= 0:
            for other in _neighbours(np.int64(pixel), width, len(labels)):
                if labels[other] == UNLABELLED:
                    labels[other], front[count] = _QUEUED, other
                    count += 1
    return count
