"""Disjoint sets as a forest: `parent[v] == v` marks a root, and `size` counts at roots."""

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.compiler.simd import select

# Unsigned, so that numba does not test each index for Python's negative wrap-around.
Indices = NDArray[np.uint32]


@kernel
def singletons(count: int) -> tuple[Indices, Indices]:
    """`parent` and `size` for `count` sets of one."""
    parent, size = np.empty(count, np.uint32), np.empty(count, np.uint32)
    for vertex in range(count):
        parent[vertex], size[vertex] = vertex, 1
    return parent, size


@inline
def find(parent: Indices, vertex: int) -> int:
    """The root of the vertex's set, halving the path on the way."""
    # Most paths are short. Two unconditional steps cost less than a mispredicted loop exit.
    root = parent[parent[vertex]]
    while parent[root] != root:
        parent[root] = parent[parent[root]]
        root = parent[root]
    parent[vertex] = root
    return root


@inline
def union(parent: Indices, size: Indices, a: int, b: int) -> int:
    """Union by size of two different roots. Returns the one that stays a root."""
    larger = select(size[a] >= size[b], a, b)
    parent[a] = parent[b] = larger
    size[larger] = size[a] + size[b]
    return larger


@kernel
def roots(parent: Indices, vertices: Indices) -> NDArray[np.int32]:
    found = np.empty(len(vertices), np.int32)
    for i in range(len(vertices)):
        found[i] = find(parent, vertices[i])
    return found
