"""The edges that leave a tile's components: few of them, but the lightest between every two."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import select
from segmentation.methods.felzenszwalb.edge_sort import NO_EDGE, Keys, edge_key
from segmentation.methods.felzenszwalb.edges import DOWN, DOWN_LEFT, DOWN_RIGHT, RIGHT
from segmentation.methods.felzenszwalb.tiles import STEPS, WINDOW, WeightBits

Roots = NDArray[np.uint16]

_SLOTS = 2048


@kernel
def edges_between(
    root: Roots, bits: WeightBits, top: int, left: int, height: int, width: int
) -> Keys:
    """The tile's own edges that leave a component, keyed by their number in the whole image.

    A small table remembers the lightest edge so far between recent pairs of components. When two
    pairs share a slot, a needless edge gets through, which costs only time.
    """
    keys = np.empty(4 * height * width + 1, np.uint64)
    pair_in_slot, key_in_slot = np.zeros(_SLOTS, np.uint32), np.full(_SLOTS, NO_EDGE)
    marks = np.zeros(WINDOW, np.uint8)
    count = np.uint64(0)
    for y in range(height):
        here, row = root[(y + 1) * WINDOW + 1 :], bits[top + y + 1]
        _mark_leaving(
            root[(y + 1) * WINDOW :],
            root[(y + 2) * WINDOW :],
            row,
            bits[top + y + 2],
            left,
            marks[:width],
        )
        first_number = 4 * ((top + y) * (bits.shape[2] - 2) + left)
        for word_index, word in enumerate(marks.view(np.uint64)):
            while word:
                bit = np.uint64(64 * word_index) + trailing_zeros(word)
                word &= word - np.uint64(1)
                x, direction = bit >> np.uint64(3), bit & np.uint64(3)
                key = edge_key(
                    row[direction, np.uint64(left + 1) + x],
                    np.uint64(first_number) + np.uint64(4) * x + direction,
                )
                a, b = here[x], here[x + STEPS[direction]]
                pair = np.uint32((min(a, b) << 16) | max(a, b))
                slot = np.uint32(pair * 0x9E3779B1) // np.uint32(2**32 // _SLOTS)
                evicts, held = pair_in_slot[slot] != pair, key_in_slot[slot]
                pair_in_slot[slot], key_in_slot[slot] = (
                    pair,
                    select(evicts | (key < held), key, held),
                )
                keys[count] = held
                count += np.uint64(evicts & (held < NO_EDGE))
    for held in key_in_slot:
        keys[count] = held
        count += np.uint64(held < NO_EDGE)
    return keys[:count].copy()


@kernel
def _mark_leaving(
    upper: Roots,
    lower: Roots,
    row: WeightBits,
    below: WeightBits,
    left: int,
    marks: NDArray[np.uint8],
) -> None:
    """A bit for each edge that leaves its component, unless it has a lighter parallel edge.

    The pixel is b, among    a b c
                             d e f
    """
    rights, downs, bottoms = row[RIGHT, left:], row[DOWN, left:], below[RIGHT, left:]
    fallings, risings = row[DOWN_RIGHT, left:], row[DOWN_LEFT, left:]
    for x in range(len(marks)):
        a, b, c, d, e, f = (
            upper[x],
            upper[x + 1],
            upper[x + 2],
            lower[x],
            lower[x + 1],
            lower[x + 2],
        )
        ab, bc, de, ef = rights[x], rights[x + 1], bottoms[x], bottoms[x + 1]
        ad, be, cf = downs[x], downs[x + 1], downs[x + 2]
        ae, bf, bd, ce = fallings[x], fallings[x + 1], risings[x + 1], risings[x + 2]
        right = (b != c) & ~(
            _parallel_edge(bc, b, c, e, be, ce) | _parallel_edge(bc, b, c, f, bf, cf)
        )
        down = (b != e) & ~(
            _parallel_edge(be, b, e, a, ab, ae)
            | _parallel_edge(be, b, e, d, bd, de)
            | _parallel_edge(be, b, e, c, bc, ce)
            | _parallel_edge(be, b, e, f, bf, ef)
        )
        down_right = (b != f) & ~(
            _parallel_edge(bf, b, f, c, bc, cf) | _parallel_edge(bf, b, f, e, be, ef)
        )
        down_left = (b != d) & ~(
            _parallel_edge(bd, b, d, a, ab, ad) | _parallel_edge(bd, b, d, e, be, de)
        )
        marks[x] = (
            (right << RIGHT)
            | (down << DOWN)
            | (down_right << DOWN_RIGHT)
            | (down_left << DOWN_LEFT)
        )


@inline
def _parallel_edge(uv: int, u: int, v: int, w: int, uw: int, vw: int) -> bool:
    """Whether a third pixel w offers a lighter edge between the same two components as u and v."""
    return ((w == u) & (vw < uv)) | ((w == v) & (uw < uv))
