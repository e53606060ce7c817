"""Felzenszwalb and Huttenlocher's two passes over sorted edges. Knows nothing of pictures."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.hints import prefetch
from segmentation.compiler.jit import inline, kernel
from segmentation.core.image import Labels
from segmentation.core.union_find import Indices, find, roots, union
from segmentation.spec.clock import Stopwatch

Weights = NDArray[np.float64]


class Forest(NamedTuple):
    """Components as union-find, with each root's limit Int(C) + k/|C|."""

    parent: Indices
    size: Indices
    limit: NDArray[np.float64]


class Edges(NamedTuple):
    """Some edges in ascending order: their two ends as (n, 2), and their weights."""

    ends: Indices
    weights: Weights


def forest_of(size: Indices, limit: NDArray[np.float64]) -> Forest:
    """A forest in which each vertex is a component of the given size and limit."""
    return Forest(np.arange(len(size), dtype=np.uint32), size, limit)


def lone_vertices(count: int, k: float) -> Forest:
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
def limit_after(weight: float, k: float, size: int) -> float:
    """Edges ascend, so the one that joins two components is the heaviest inside the result."""
    return weight + k / size


@inline
def join(
    parent: Indices, size: Indices, limit: Weights, a: int, b: int, weight: float, k: float
) -> None:
    root = union(parent, size, a, b)
    limit[root] = limit_after(weight, k, size[root])


@kernel
def main_pass(
    parent: Indices,
    size: Indices,
    limit: Weights,
    ends: Indices,
    weights: Weights,
    k: float,
    min_size: int,
) -> Indices:
    """Join where w ≤ min(Int(Cu) + τ(Cu), Int(Cv) + τ(Cv)).

    Returns the refused edges that touch a small component: the second pass needs no others.
    """
    refused = np.empty((len(ends), 2), np.uint32)
    count = 0
    for edge in range(len(ends)):
        for end in range(2):  # A large forest outgrows the cache, so send for vertices early.
            soon = ends[min(edge + 16, len(ends) - 1), end]
            prefetch(parent, soon)
            prefetch(size, soon)
            prefetch(limit, soon)
        a, b = find(parent, ends[edge, 0]), find(parent, ends[edge, 1])
        if (a != b) & (weights[edge] <= min(limit[a], limit[b])):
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
