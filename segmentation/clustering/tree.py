"""The tree, in the layout of scipy's `linkage`.

With n leaves it has n − 1 rows, by ascending height. Row i makes node n + i, and holds its two
children, its height, and how many leaves lie under it.
"""

import numpy as np

from segmentation.clustering.cloud import CLUSTER_COUNT
from segmentation.compiler.jit import kernel
from segmentation.core.arrays import F64, as_array
from segmentation.core.image import Labels
from segmentation.core.union_find import find, singletons, union
from segmentation.spec.errors import InputError


def check_leaves(points: F64, sizes: F64) -> None:
    if points.ndim != 2 or sizes.shape != (len(points),) or not len(points):
        raise InputError(f"points {points.shape} must be (N, D), and sizes {sizes.shape} (N,)")
    if not (np.isfinite(points).all() and (sizes > 0).all()):
        raise InputError("points must be finite, and sizes above 0")


def as_tree(merges: F64) -> F64:
    """From rows of (a leaf on one side, a leaf on the other, height), children first if tied."""
    return _name_nodes(merges[np.argsort(merges[:, 2], kind="stable")])


@kernel
def _name_nodes(merges: F64) -> F64:
    leaves = len(merges) + 1
    parent, size = singletons(leaves)
    node_of, tree = np.arange(leaves), np.empty((len(merges), 4))
    for row in range(len(merges)):
        a, b = find(parent, np.uint32(merges[row, 0])), find(parent, np.uint32(merges[row, 1]))
        tree[row, 0], tree[row, 1] = min(node_of[a], node_of[b]), max(node_of[a], node_of[b])
        root = union(parent, size, a, b)
        tree[row, 2], tree[row, 3] = merges[row, 2], size[root]
        node_of[root] = leaves + row
    return tree


def cut(tree: F64, clusters: int) -> Labels:
    """The node that each leaf lies under, once the top `clusters` − 1 merges are undone."""
    tree = as_array("tree", tree, np.float64)
    if tree.shape[1:] != (4,):
        raise InputError(f"tree must have shape (leaves − 1, 4); got {tree.shape}")
    leaves = len(tree) + 1
    children = tree[: max(leaves - CLUSTER_COUNT.check("clusters", clusters), 0), :2]
    if not ((children >= 0) & (children < leaves + np.arange(len(children))[:, None])).all():
        raise InputError("each row of tree must join leaves, or nodes that earlier rows made")
    kept = children.astype(np.intp)
    above = np.arange(leaves + len(kept), dtype=np.int32)
    above[kept] = above[leaves:, None].copy()
    for _ in range(leaves.bit_length()):  # Each round doubles how far up a node points.
        above = above[above]
    return above[:leaves]


def node_totals(tree: F64, of_leaves: F64) -> F64:
    """For every node, the sum of the rows that belong to the leaves under it."""
    totals = list(of_leaves)
    for a, b in tree[:, :2].astype(int).tolist():
        totals.append(totals[a] + totals[b])
    return np.array(totals)
