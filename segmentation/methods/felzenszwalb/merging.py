"""Felzenszwalb and Huttenlocher's two passes over sorted edges. Knows nothing of images."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import prefetch_cache_line
from segmentation.core.arrays import F64
from segmentation.core.image import Labels
from segmentation.core.union_find import Indices, find, roots, union
from segmentation.methods.felzenszwalb.predicate import limit_of, should_merge
from segmentation.spec.clock import Stopwatch


class Forest(NamedTuple):
    """Components as union-find, with each root's limit Int(C) + k/|C|."""

    parent: Indices
    size: Indices
    limit: F64


class Edges(NamedTuple):
    """Some edges in ascending order: their two ends as (n, 2), and their weights."""

    ends: Indices
    weights: F64


def forest_of(size: Indices, limit: F64) -> Forest:
    """A forest in which each vertex is a component of the given size and limit."""
    return Forest(np.arange(len(size), dtype=np.uint32), size, limit)


def singleton_forest(count: int, k: float) -> Forest:
    return forest_of(np.ones(count, np.uint32), np.full(count, float(k)))


def merge(
    forest: Forest, batches: Iterable[Edges], k: float, min_size: int, watch: Stopwatch
) -> None:
    """Run both passes, or as much of them as the deadline allows."""
    refused = []
    for ends, weights in batches:
        if watch.expired():
            return
        refused.append(main_pass(*forest, ends, weights, float(k), min_size))
    for ends in refused:
        if watch.expired():
            return
        second_pass(forest.parent, forest.size, ends, min_size)


@inline
def join(
    parent: Indices, size: Indices, limit: F64, a: int, b: int, weight: float, k: float
) -> None:
    root = union(parent, size, a, b)
    limit[root] = limit_of(weight, k, size[root])


@kernel
def main_pass(
    parent: Indices,
    size: Indices,
    limit: F64,
    ends: Indices,
    weights: F64,
    k: float,
    min_size: int,
) -> Indices:
    """Join across each edge that the predicate accepts.

    Returns the refused edges that touch a small component: the second pass needs no others.
    """
    refused = np.empty((len(ends), 2), np.uint32)
    count = 0
    for edge in range(len(ends)):
        for end in range(2):  # A large forest outgrows the cache, so prefetch vertices.
            soon = ends[min(edge + 16, len(ends) - 1), end]
            prefetch_cache_line(parent, soon)
            prefetch_cache_line(size, soon)
            prefetch_cache_line(limit, soon)
        a, b = find(parent, ends[edge, 0]), find(parent, ends[edge, 1])
        if (a != b) & should_merge(weights[edge], limit[a], limit[b]):
            join(parent, size, limit, a, b, weights[edge], k)
        else:  # Written always and kept sometimes, which spares a branch that is hard to predict.
            refused[count, 0], refused[count, 1] = a, b
            count += (a != b) & (min(size[a], size[b]) < min_size)
    return refused[:count].copy()


@kernel
def second_pass(parent: Indices, size: Indices, ends: Indices, min_size: int) -> None:
    """Join across any edge that touches a component under `min_size`."""
    for edge in range(len(ends)):
        a, b = find(parent, ends[edge, 0]), find(parent, ends[edge, 1])
        if (a != b) & (min(size[a], size[b]) < min_size):
            union(parent, size, a, b)


def all_roots(forest: Forest) -> Labels:
    return roots(forest.parent, forest.parent)
