"""The rectangles in which the old regions have stopped fitting, and a proposal for each."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Labels, Pixels
from segmentation.result import Result
from segmentation.steady.frames import Rgb, squared_error

Windows = NDArray[np.int64]
"""(n, 4): top, bottom, left and right. No two overlap."""

Box = tuple[int, int, int, int]
"""The same, in blocks."""

Propose = Callable[[Pixels], Result]
"""Segments a frame, or a part of one, into connected regions."""

BLOCK = 16
ACTIVE_ERROR = 3e4
"""A block is segmented again once changes have added this much to its squared error."""
TOLERANCE = 1.5
"""Error counts as added only past this many times the old: in moving texture, it swings widely."""
WINDOW_COST = 16
"""Starting on a window takes about as long as segmenting this many blocks."""
OUTSIDE = -1


class Proposal(NamedTuple):
    windows: Windows
    labels: Labels
    """`OUTSIDE` where no window lies."""
    complete: Mask
    """By label: whether no side of a window cuts the region short."""


@kernel
def added_errors(labels: Labels, means: F32, before: Rgb, now: Rgb, changed: Mask) -> F64:
    """By block: how much worse the changed pixels fit their regions now than they did before."""
    height, width = labels.shape
    errors = np.zeros((-(-height // BLOCK), -(-width // BLOCK)))
    for y in range(height):
        flags = changed[y].view(np.uint8)
        for block in range(errors.shape[1]):
            left = block * BLOCK
            if left + BLOCK <= width:  # Most blocks have nothing, which one vector shows.
                found = np.uint8(0)
                for x in range(BLOCK):
                    found |= flags[np.uint64(left + x)]
                if not found:
                    continue
            added = 0.0
            for x in range(left, min(left + BLOCK, width)):
                if flags[x]:
                    added += squared_error(now, y, x, means, labels[y, x])
                    added -= TOLERANCE * squared_error(before, y, x, means, labels[y, x])
            errors[y // BLOCK, block] += added
    return errors


def whole_frame(shape: tuple[int, ...]) -> Windows:
    return np.array([(0, shape[0], 0, shape[1])], np.int64)


def windows_around(errors: F64, shape: tuple[int, ...], context: float) -> Windows:
    """Cover the active blocks, and about `context` pixels on each side: at least half a block."""
    active = errors > ACTIVE_ERROR
    for _ in range(min(int(context // BLOCK), max(active.shape))):
        for lines in (active, active.T):
            lines[1:] |= lines[:-1]
            lines[:-1] |= lines[1:]
    boxes = np.array(_boxes(active, 0, 0), np.int64).reshape(-1, 4)
    return (BLOCK * boxes + BLOCK // 2 * np.array([-1, 1, -1, 1])).clip(0, np.repeat(shape, 2))


def _boxes(active: Mask, top: int, left: int) -> list[Box]:
    """The recursive X-Y cut: split along empty rows and columns, where that saves time."""
    rows, columns = _runs(active.any(axis=1)), _runs(active.any(axis=0))
    if not rows:
        return []
    whole = [(top + rows[0][0], top + rows[-1][1], left + columns[0][0], left + columns[-1][1])]
    if len(rows) == len(columns) == 1 or _cost(whole) <= 2 * WINDOW_COST:
        return whole
    if len(rows) > 1:
        parts = [box for a, b in rows for box in _boxes(active[a:b], top + a, left)]
    else:
        parts = [box for a, b in columns for box in _boxes(active[:, a:b], top, left + a)]
    return min(whole, parts, key=_cost)


def _cost(boxes: list[Box]) -> int:
    areas = ((bottom - top + 1) * (right - left + 1) for top, bottom, left, right in boxes)
    return sum(areas) + WINDOW_COST * len(boxes)


def _runs(flags: Any) -> list[tuple[int, int]]:
    padded = [False, *flags.tolist(), False]
    ends = [at for at in range(len(flags) + 1) if padded[at] != padded[at + 1]]
    return list(zip(ends[::2], ends[1::2], strict=True))


def propose_in(windows: Windows, pixels: Pixels, propose: Propose) -> Proposal:
    height, width, _ = pixels.shape
    labels, count = np.full((height, width), OUTSIDE, np.int32), 0
    complete = [np.ones(0, np.bool_)]
    for top, bottom, left, right in windows.tolist():
        crop: NDArray[Any] = np.ascontiguousarray(pixels[top:bottom, left:right])
        crop.flags.writeable = False
        found = propose(crop)
        np.add(found.labels, count, out=labels[top:bottom, left:right])
        sides = found.labels[0], found.labels[-1], found.labels[:, 0], found.labels[:, -1]
        complete.append(np.ones(found.count, np.bool_))
        for side, is_seam in zip(sides, (top, height - bottom, left, width - right), strict=True):
            if is_seam:
                complete[-1][side] = False
        count += found.count
    return Proposal(windows, labels, np.concatenate(complete))
