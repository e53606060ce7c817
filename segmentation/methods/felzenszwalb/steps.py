"""The method's steps on an image, apart, so that a still or a stream can reuse the early ones."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel
from segmentation.compiler.threads import parallel_map, prefetch, spans
from segmentation.core.arrays import F64
from segmentation.core.blur import blur_into
from segmentation.core.image import Labels, Pixels, Planes
from segmentation.core.labels import look_up, renumber
from segmentation.core.union_find import Indices
from segmentation.methods.felzenszwalb.edge_sort import Keys, sorted_batches
from segmentation.methods.felzenszwalb.edges import EdgeWeights, unpack, weigh_edges, weights_shape
from segmentation.methods.felzenszwalb.merging import all_roots, forest_of, merge
from segmentation.methods.felzenszwalb.scratch import Allocate, fresh
from segmentation.methods.felzenszwalb.tile_merging import merge_within_tile
from segmentation.methods.felzenszwalb.tiles import Tile, cut_into_tiles, sorted_window_edges
from segmentation.result import Result
from segmentation.spec.clock import Stopwatch


class SortedEdges(NamedTuple):
    """All that does not depend on k or the minimum size."""

    weights: EdgeWeights
    tiles: list[tuple[Tile, Keys]]


class ContractedGraph(NamedTuple):
    """A smaller graph, tile by tile: its vertices are components of pixels."""

    vertex_of_pixel: Labels
    sizes: list[Indices]
    limits: list[F64]
    keys: list[Keys]


def blur(pixels: Pixels, sigma: float, watch: Stopwatch, allocate: Allocate = fresh) -> Planes:
    planes = allocate("planes", (pixels.shape[2], *pixels.shape[:2]))
    blur_into(pixels, sigma, planes)
    watch.lap("blur")
    return planes


def weigh(planes: Planes, watch: Stopwatch, allocate: Allocate = fresh) -> EdgeWeights:
    weights = allocate("weights", weights_shape(*planes.shape[1:]))
    weigh_edges(planes, weights)
    watch.lap("edges")
    return weights


def sort_edges(weights: EdgeWeights, watch: Stopwatch) -> SortedEdges:
    bits = weights.view(np.int32)
    tiles = cut_into_tiles(len(weights) - 2, weights.shape[2] - 2)
    keys = parallel_map(lambda tile: sorted_window_edges(bits, *tile), tiles)
    watch.lap("sort")
    return SortedEdges(weights, list(zip(tiles, keys, strict=True)))


def merge_within_tiles(edges: SortedEdges, k: float, watch: Stopwatch) -> ContractedGraph:
    """Make the merges that each tile can make alone: most of them, and on all cores."""
    bits = edges.weights.view(np.int32)
    labels = np.empty((len(bits) - 2, bits.shape[2] - 2), np.int32)
    tiles = parallel_map(
        lambda piece: merge_within_tile(*piece, bits, float(k), labels), edges.tiles
    )
    counts = np.array([len(tile.size) for tile in tiles])
    _offset_labels(labels, np.array([tile for tile, _ in edges.tiles]), counts)
    watch.lap("merge")
    return ContractedGraph(labels, *map(list, zip(*tiles, strict=True)))


def merge_across_tiles(graph: ContractedGraph, k: float, min_size: int, watch: Stopwatch) -> Result:
    """Run both passes on the graph that the tiles have left. Uses `graph` up."""
    labels = graph.vertex_of_pixel
    forest = forest_of(_gather(graph.sizes), _gather(graph.limits))
    batches = (unpack(batch, labels) for batch in sorted_batches(_gather(graph.keys)))
    merge(forest, prefetch(batches), k, min_size, watch)
    watch.lap("merge")
    count = _label_regions(labels.reshape(-1), all_roots(forest))
    watch.lap("label")
    return Result(labels, count, "deadline" if watch.ran_out else "finished", watch.timings)


def _gather(pieces: list[NDArray[Any]]) -> NDArray[Any]:
    """Concatenate, letting go of each piece once it is copied: near k = 0 they are large."""
    stop = sum(map(len, pieces))
    whole = np.empty(stop, pieces[0].dtype)
    while pieces:
        start = stop - len(pieces[-1])
        whole[start:stop], stop = pieces.pop(), start
    return whole


@kernel
def _offset_labels(labels: Labels, tiles: NDArray[np.int64], counts: NDArray[np.int64]) -> None:
    """Each tile counted its components from 0; give them numbers of their own."""
    first = 0
    for tile in range(len(tiles)):
        top, left, height, width = tiles[tile]
        for y in range(top, top + height):
            row = labels[y, left:]
            for x in range(width):
                row[x] += first
        first += counts[tile]


def _label_regions(vertex_of_pixel: Labels, root: Labels) -> int:
    pieces = [vertex_of_pixel[slice(*span)] for span in spans(len(vertex_of_pixel), 2**18)]
    parallel_map(lambda piece: look_up(piece, root, piece), pieces)
    return len(renumber(vertex_of_pixel, len(root)))
