"""Tiles small enough to stay in a core's own cache, and the order of each tile's edges.

A tile is seen through a window one pixel larger on every side; that ring is its halo. Inside the
window, pixel (y, x) is number `y * WINDOW + x`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.threads import spans
from segmentation.methods.felzenszwalb.edge_sort import Keys, edge_key, radix_sort
from segmentation.methods.felzenszwalb.edges import DOWN, DOWN_LEFT, DOWN_RIGHT, RIGHT, raster_steps

WINDOW = 128
TILE_SIDE = WINDOW - 2
STEPS = raster_steps(WINDOW)

WeightBits = NDArray[np.int32]
"""`EdgeWeights` viewed as integers, which compare alike."""

# The six edges among four pixels, as bits, in the order of their numbers.
_TOP, _LEFT, _FALLING, _RIGHT, _RISING, _BOTTOM = range(6)


class Tile(NamedTuple):
    top: int
    left: int
    height: int
    width: int


def cut_into_tiles(height: int, width: int) -> list[Tile]:
    """Tiles of nearly equal size, in raster order."""

    def even_spans(length: int) -> list[tuple[int, int]]:
        pieces = -(-length // TILE_SIDE)
        return spans(length, -(-length // pieces))

    return [
        Tile(top, left, bottom - top, right - left)
        for top, bottom in even_spans(height)
        for left, right in even_spans(width)
    ]


@kernel
def sorted_window_edges(bits: WeightBits, top: int, left: int, height: int, width: int) -> Keys:
    """The window's edges in ascending order, less those outside a square's spanning tree.

    Such an edge can merge nothing (see `tile_merging.py`), and about two edges in three are such.
    """
    keys = np.empty(4 * (height + 1) * (width + 2), np.uint64)
    above, here = np.full(width + 1, 0xFF, np.uint8), np.empty(width + 1, np.uint8)
    count = np.uint64(0)
    for y in range(height + 1):
        row = bits[top + y]
        right, down = row[RIGHT, left:], row[DOWN, left:]
        down_right, down_left = row[DOWN_RIGHT, left:], row[DOWN_LEFT, left:]
        bottom = bits[top + y + 1, RIGHT, left:]
        _spanning_trees(right, down, down_right, down[1:], down_left[1:], bottom, here)
        before = np.uint8(1 << _RIGHT)
        for x in range(width + 1):
            square, number = here[x], 4 * (y * WINDOW + x)
            # Each key is written, and kept only if needed: no branch to mispredict.
            keys[count] = edge_key(right[x], number + RIGHT)
            count += _has(square, _TOP) & _has(above[x], _BOTTOM)
            keys[count] = edge_key(down[x], number + DOWN)
            count += _has(square, _LEFT) & _has(before, _RIGHT)
            keys[count] = edge_key(down_right[x], number + DOWN_RIGHT)
            count += _has(square, _FALLING)
            keys[count] = edge_key(down_left[x], number + DOWN_LEFT)
            count += _has(before, _RISING)
            before = square
        keys[count] = edge_key(down_left[width + 1], 4 * (y * WINDOW + width + 1) + DOWN_LEFT)
        count += _has(before, _RISING)
        if y > 0:  # The tile's first row keeps its edges, or a flat tile would fall into strips.
            above, here = here, above
    return radix_sort(keys[:count])


@inline
def _has(square: np.uint8, edge: int) -> np.uint64:
    return np.uint64((square >> edge) & 1)


@kernel
def _spanning_trees(
    tops: WeightBits,
    lefts: WeightBits,
    fallings: WeightBits,
    rights: WeightBits,
    risings: WeightBits,
    bottoms: WeightBits,
    squares: NDArray[np.uint8],
) -> None:
    """For each 2×2 square in a row, the bits of the three edges in its minimum spanning tree."""
    for x in range(len(squares)):
        t, l, f, r, s, b = tops[x], lefts[x], fallings[x], rights[x], risings[x], bottoms[x]  # noqa: E741
        # An edge wins ties against later ones, so they meet it one bit lighter.
        t1, l1, f1, r1, s1 = _lighter(t), _lighter(l), _lighter(f), _lighter(r), _lighter(s)
        squares[x] = (
            (_in_spanning_tree(t, l, s, f, r, b) << _TOP)
            | (_in_spanning_tree(l, t1, s, f, b, r) << _LEFT)
            | (_in_spanning_tree(f, t1, r, l1, b, s) << _FALLING)
            | (_in_spanning_tree(r, t1, f1, s, b, l1) << _RIGHT)
            | (_in_spanning_tree(s, t1, l1, r1, b, f1) << _RISING)
            | (_in_spanning_tree(b, l1, f1, s1, r1, t1) << _BOTTOM)
        )


@inline
def _lighter(bits: np.int32) -> np.int32:
    return np.int32(bits - 1)


@inline
def _in_spanning_tree(ab: int, ac: int, cb: int, ad: int, db: int, cd: int) -> bool:
    """Whether every path from a to b through c, d or both has an edge as heavy as ab."""
    through_one = min(max(ac, cb), max(ad, db))
    through_both = max(min(ac, ad), cd, min(cb, db))
    return ab <= min(through_one, through_both)
