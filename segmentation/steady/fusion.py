"""Taking from a proposal only what the old regions get wrong.

A *cell* is the intersection of one proposed region with one old region.
"""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Labels
from segmentation.steady.frames import Rgb, squared_error
from segmentation.steady.pairs import FIRST, SECOND, Table, row_of
from segmentation.steady.windows import Proposal, Windows

SAME_COLOUR = 25
"""Two means this close may be one region's."""
SPLIT_GAIN = 2e5
"""By how much a cell must lower the squared error to move whole, unchanged pixels and all."""

AREA, CHANGED, SUMS = 3, 4, 5

Runs = NDArray[np.int32]
"""(n, 4): the row, first column, end and cell of each run of pixels."""
Places = NDArray[np.int32]
"""(n, 3): a pixel's row and column, and a label for it."""


def fuse(labels: Labels, means: F32, proposal: Proposal, frame: Rgb, changed: Mask) -> F32:
    """Relabel pixels in place. Returns `means`, followed by those of the new labels."""
    count = len(proposal.complete)
    cells, runs = tabulate_cells(labels, proposal.labels, count, proposal.windows, frame, changed)
    proposed, old, area = cells[:, FIRST], cells[:, SECOND], cells[:, AREA]
    proposed_area = np.bincount(proposed, area)
    sums = np.stack([np.bincount(proposed, channel) for channel in cells[:, SUMS:].T], axis=1)
    proposed_means, cell_means = sums / proposed_area[:, None], cells[:, SUMS:] / area[:, None]
    complete = proposal.complete[proposed]

    # Match each proposed region to the old one that it overlaps most, among those of its colour.
    # The mean of a region cut short says little, so there the unchanged pixels decide too.
    alike = _squared(proposed_means[proposed] - means[old]) < SAME_COLOUR**2
    mostly_unchanged = 2 * (area - cells[:, CHANGED]) > proposed_area[proposed]
    candidates = np.flatnonzero(alike | (mostly_unchanged & ~complete))
    candidates = candidates[np.argsort(-area[candidates], kind="stable")]
    matched, first = np.unique(proposed[candidates], return_index=True)
    match = len(means) + np.arange(count, dtype=np.int32)
    match[matched] = old[candidates[first]]
    means, target = np.concatenate([means, proposed_means], dtype=np.float32), match[proposed]

    gain = _squared(cell_means - means[old]) - _squared(cell_means - means[target])
    splits = complete & (gain > SAME_COLOUR**2) & (area * gain > SPLIT_GAIN)
    displaced = displace(labels, runs, target, splits, means, frame, changed)
    fill(labels, displaced, proposal.labels, means, frame)
    return means


def _squared(differences: F64) -> F64:
    return np.einsum("ij,ij->i", differences, differences)


@kernel
def tabulate_cells(
    labels: Labels, proposed: Labels, count: int, windows: Windows, frame: Rgb, changed: Mask
) -> tuple[Table, Runs]:
    """Each cell's two labels, area, number of changed pixels and colour sums; and its runs."""
    cells, heads = np.empty((labels.size, SUMS + 3), np.int64), np.full(count + 1, -1, np.int32)
    runs, found = np.empty((labels.size, 4), np.int32), 0
    for top, bottom, left, right in windows:
        for y in range(top, bottom):
            old, new, colours, flags = labels[y], proposed[y], frame[y], changed[y]
            x, end = np.uint64(left), np.uint64(right)
            while x < end:
                start, cell = x, row_of(cells, heads, new[x], old[x])
                red = green = blue = flagged = 0
                while x < end and new[x] == new[start] and old[x] == old[start]:
                    red += colours[x, 0]
                    green += colours[x, 1]
                    blue += colours[x, 2]
                    flagged += flags[x]
                    x += np.uint64(1)
                for column, amount in enumerate((np.int64(x - start), flagged, red, green, blue)):
                    cells[cell, AREA + column] += amount
                runs[found, 0], runs[found, 1], runs[found, 2], runs[found, 3] = y, start, x, cell
                found += 1
    return cells[: heads[-1] + 1], runs[:found]


@kernel
def displace(
    labels: Labels, runs: Runs, target: Labels, splits: Mask, means: F32, frame: Rgb, changed: Mask
) -> Places:
    """Move the cells that split. List the other changed pixels that fit their target better."""
    displaced, count = np.empty((labels.size, 3), np.int32), 0
    for run in range(len(runs)):
        y, start, stop, cell = runs[run, 0], runs[run, 1], runs[run, 2], runs[run, 3]
        old, new = labels[y, start], target[cell]
        if old == new:
            continue
        for x in range(start, stop):
            if splits[cell]:
                labels[y, x] = new
            elif changed[y, x]:
                displaced[count, 0], displaced[count, 1], displaced[count, 2] = y, x, new
                error = squared_error(frame, y, x, means, new)
                count += error < squared_error(frame, y, x, means, old)
    return displaced[:count]


@kernel
def fill(labels: Labels, displaced: Places, proposed: Labels, means: F32, frame: Rgb) -> None:
    """Grow the labels around the displaced pixels into them, a layer at a time.

    One proposed region often spans several old ones. If uncovered background simply took its
    target, which may lie far off, it would keep the shape of what had covered it. So the best
    4-neighbour in the same proposed region comes first, if it fits better than the old label and
    nearly as well as the target. A pixel that no neighbour reaches takes its target.
    """
    count = len(displaced)
    chosen, to_beat = np.full(count, -1, np.int32), np.empty(count, np.float32)
    queue = np.empty(5 * count, np.int32)  # Each pixel once, and again for each neighbour filled.
    for at in range(count):
        y, x = displaced[at, 0], displaced[at, 1]
        nearly = (np.sqrt(squared_error(frame, y, x, means, displaced[at, 2])) + SAME_COLOUR) ** 2
        to_beat[at] = min(squared_error(frame, y, x, means, labels[y, x]), nearly)
        labels[y, x], queue[at] = (
            ~at,
            at,
        )  # Until it is filled, a pixel holds its place in the list.
    start, stop = 0, count
    while start < stop:
        layer, start = queue[start:stop], stop
        for at in layer:
            y, x = displaced[at, 0], displaced[at, 1]
            for side in range(4):
                row, column = _neighbour(labels, y, x, side)
                if labels[row, column] >= 0 and proposed[row, column] == proposed[y, x]:
                    error = squared_error(frame, y, x, means, labels[row, column])
                    if error < to_beat[at]:
                        chosen[at], to_beat[at] = labels[row, column], error
        for at in layer:
            y, x = displaced[at, 0], displaced[at, 1]
            if chosen[at] >= 0 and labels[y, x] < 0:
                labels[y, x], to_beat[at] = chosen[at], 0
                for side in range(4):
                    row, column = _neighbour(labels, y, x, side)
                    if labels[row, column] < 0:
                        queue[stop] = ~labels[row, column]
                        stop += 1
    for at in range(count):
        if chosen[at] < 0:
            labels[displaced[at, 0], displaced[at, 1]] = displaced[at, 2]


@inline
def _neighbour(labels: Labels, y: int, x: int, side: int) -> tuple[np.uint64, np.uint64]:
    """Above, left, right or below. Off the image, the pixel itself."""
    row = min(max(y + (side == 3) - (side == 0), 0), labels.shape[0] - 1)
    column = min(max(x + (side == 2) - (side == 1), 0), labels.shape[1] - 1)
    return np.uint64(row), np.uint64(column)
