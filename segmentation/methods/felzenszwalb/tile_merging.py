"""The merges that a tile can make by itself, whatever the rest of the image holds.

The main pass runs on the tile's own edges, but a component *halts* at the first edge that it
cannot take: one that is refused, or leads to the halo or to another halted component. Until then
it has met exactly the edges that it would meet in the whole image, so its merges are the true
ones. The halted components become the vertices of a graph about a seventh the size, on which the
ordinary passes finish the job.

Two kinds of edge are left out on the way, and neither can change the result:
- Within a tile, an edge whose ends a path of lighter edges also connects. By the edge's turn, that
  path has either joined its ends or halted both.
- In the smaller graph, all but the lightest edge between two vertices. If that one is refused, so
  is every later one, in either pass.
"""

from typing import NamedTuple

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import select
from segmentation.core.arrays import F64
from segmentation.core.image import Labels
from segmentation.core.union_find import Indices, find
from segmentation.methods.felzenszwalb.borders import edges_between
from segmentation.methods.felzenszwalb.edge_sort import (
    Keys,
    number_of,
    weight_bits_of,
    weight_of,
)
from segmentation.methods.felzenszwalb.merging import join
from segmentation.methods.felzenszwalb.predicate import limit_of, should_merge
from segmentation.methods.felzenszwalb.tiles import STEPS, WINDOW, Tile, WeightBits


class TileComponents(NamedTuple):
    """A tile's components, and the edges that leave them."""

    size: Indices
    limit: F64
    keys: Keys


def merge_within_tile(
    tile: Tile, keys: Keys, bits: WeightBits, k: float, component: Labels
) -> TileComponents:
    """Also writes each of the tile's pixels' component, counted from 0, into `component`."""
    return TileComponents(*_merge_within_tile(*tile, keys, bits, k, component))


@kernel
def _merge_within_tile(
    top: int,
    left: int,
    height: int,
    width: int,
    keys: Keys,
    bits: WeightBits,
    k: float,
    component: Labels,
) -> tuple[Indices, F64, Keys]:
    cells = (height + 2) * WINDOW + 1
    parent, size = np.empty(cells, np.uint16), np.empty(cells, np.uint16)
    # A halted component's limit is negated, so that the predicate refuses it every edge.
    limit = np.empty(cells)
    for y in range(height + 2):  # A strip's tiles use few of the window's columns.
        for x in range(width + 2):
            pixel = np.uint64(y * WINDOW + x)
            parent[pixel], size[pixel], limit[pixel] = pixel, 1, -1.0
    parent[-1], size[-1], limit[-1] = cells - 1, 1, -1.0
    for y in range(1, height + 1):
        inside = limit[y * WINDOW + 1 :]
        for x in range(width):
            inside[x] = k
    _merge_until_halted(parent, size, limit, keys, k)

    root_of, number = np.empty(cells, np.uint16), np.empty(cells, np.uint16)
    count = np.uint64(0)
    for y in range(1, height + 1):
        for x in range(1, width + 1):
            cell = np.uint16(y * WINDOW + x)
            root_of[count], number[cell] = cell, count
            count += np.uint64(parent[cell] == cell)
    for y in range(height):
        row = component[top + y, left:]
        for x in range(width):
            row[x] = number[find(parent, np.uint16((y + 1) * WINDOW + x + 1))]
    sizes, limits = np.empty(count, np.uint32), np.empty(count, np.float64)
    for i in range(count):
        sizes[i], limits[i] = size[root_of[i]], abs(limit[root_of[i]])
    return sizes, limits, edges_between(parent, bits, top, left, height, width)


@inline
def _roots_of(parent: Indices, key: np.uint64) -> tuple[int, int]:
    pixel, direction = number_of(key) >> 2, number_of(key) & 3
    other = pixel + STEPS[direction]
    return find(parent, np.uint16(pixel)), find(parent, np.uint16(other))


@kernel
def _merge_until_halted(parent: Indices, size: Indices, limit: F64, keys: Keys, k: float) -> None:
    # No limit is below zero, so edges of weight 0 join in any order. Taking them before anything
    # halts keeps a flat area, where every edge ties, from halting at its first row.
    zeros, touching = 0, 0
    at_halo = np.empty(len(keys), np.uint16)
    while zeros < len(keys) and weight_bits_of(keys[zeros]) == 0:
        a, b = _roots_of(parent, keys[zeros])
        if min(limit[a], limit[b]) < 0:
            at_halo[touching] = a if limit[b] < 0 else b
            touching += 1
        elif a != b:
            join(parent, size, limit, a, b, 0.0, k)
        zeros += 1
    for pixel in at_halo[:touching]:
        _halt(limit, find(parent, pixel))
    # The outcome is unpredictable, so the step that is not wanted is done to a spare cell.
    spare = np.uint16(len(parent) - 1)
    for key in keys[zeros:]:
        a, b = _roots_of(parent, key)
        weight = np.float64(weight_of(key))
        fits = should_merge(weight, limit[a], limit[b])
        joins, halts = (a != b) & fits, (a != b) & ~fits
        limit[select(halts, a, spare)], limit[select(halts, b, spare)] = (
            -abs(limit[a]),
            -abs(limit[b]),
        )
        larger, total = select(size[a] >= size[b], a, b), size[a] + size[b]
        parent[select(joins, np.uint16(a ^ b ^ larger), spare)] = larger
        root = select(joins, larger, spare)
        size[root], limit[root] = total, limit_of(weight, k, total)


@inline
def _halt(limit: F64, root: int) -> None:
    limit[root] = -abs(limit[root])
