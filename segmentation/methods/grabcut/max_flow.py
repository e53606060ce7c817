"""Maximum flow by the Boykov–Kolmogorov algorithm.

One search tree grows from the source and one from the sink. Where they touch, there is a path to
augment. That saturates some arcs, and the nodes behind them, the orphans, look for new parents.

Boykov and Kolmogorov, "An experimental comparison of min-cut/max-flow algorithms for energy
minimization in vision", 2004.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import inline, kernel
from segmentation.core.arrays import Mask
from segmentation.core.union_find import Indices

Capacities = NDArray[np.int32]
"""Whole numbers, so that a saturated arc holds exactly 0."""

DEGREE = 8

_FREE, _SOURCE, _SINK = 0, 1, 2
_ROOT, _ORPHAN = DEGREE, DEGREE + 1  # In place of the arc to a parent.
_UNREACHABLE = 2**31 - 1


class Graph(NamedTuple):
    """Arc k of a node, and arc k ^ 1 of the node that it leads to, are each other's reverse."""

    heads: Indices
    """(N, 8): where each arc leads. A missing arc leads to its own node, with no capacity."""
    capacities: Capacities
    """(N, 8)."""
    terminals: Capacities
    """(N,): the capacity from the source, less that to the sink."""


class _Forest(NamedTuple):
    tree: NDArray[np.uint8]
    parent: NDArray[np.uint8]
    """The arc that leads to the node's parent."""
    depth: NDArray[np.int32]
    checked: NDArray[np.int32]
    """The number of the last augmentation after which `depth` was known to be right."""
    is_active: Mask
    active: Indices
    """A ring of the nodes that may still grow their tree."""
    orphans: Indices


def minimum_cut(graph: Graph) -> tuple[Mask, int]:
    """The nodes on the source's side, as few as may be, and the flow that was added.

    The graph is left as the residual graph. So after a change to `terminals`, a second call has
    only the difference to find.
    """
    count = len(graph.terminals)
    ring = 1 << count.bit_length()
    forest = _Forest(
        tree=np.empty(count, np.uint8),
        parent=np.empty(count, np.uint8),
        depth=np.zeros(count, np.int32),
        checked=np.zeros(count, np.int32),
        is_active=np.zeros(count, np.bool_),
        active=np.empty(ring, np.uint32),
        orphans=np.empty(ring, np.uint32),
    )
    flow = _maximum_flow(graph, forest)
    return forest.tree == _SOURCE, flow


@kernel
def _maximum_flow(graph: Graph, forest: _Forest) -> int:
    flow = _push_to_neighbours(graph)
    first, last = 0, _plant(graph, forest)
    augmentations = 0
    while first < last:
        node = forest.active[np.uint64(first & (len(forest.active) - 1))]
        arc = DEGREE
        if forest.tree[node] != _FREE:
            arc, last = _grow(graph, forest, node, last)
        if arc == DEGREE:
            forest.is_active[node] = False
            first += 1
        else:
            augmentations += 1
            pushed, orphans = _augment(graph, forest, node, arc)
            flow += pushed
            last = _adopt(graph, forest, orphans, augmentations, last)
    return flow


@inline
def _push_to_neighbours(graph: Graph) -> int:
    """Paths of one arc are many, and need no tree."""
    heads, capacities, terminals = graph
    flow = 0
    for node in range(len(terminals)):
        if terminals[node] > 0:
            for arc in range(DEGREE):
                other = heads[node, arc]
                pushed = max(min(terminals[node], capacities[node, arc], -terminals[other]), 0)
                terminals[node] -= pushed
                terminals[other] += pushed
                capacities[node, arc] -= pushed
                capacities[other, arc ^ 1] += pushed
                flow += pushed
    return flow


@inline
def _plant(graph: Graph, forest: _Forest) -> int:
    """Make a root of each node with a terminal arc. Returns how many are active."""
    heads, _, terminals = graph
    for node in range(len(terminals)):
        forest.tree[node] = _SOURCE * (terminals[node] > 0) + _SINK * (terminals[node] < 0)
        forest.parent[node] = _ROOT
    last = 0
    for node in range(len(terminals)):
        differs = False
        for arc in range(DEGREE):
            differs |= forest.tree[heads[node, arc]] != forest.tree[node]
        if differs and forest.tree[node] != _FREE:
            last = _activate(forest, node, last)
    return last


@inline
def _activate(forest: _Forest, node: int, last: int) -> int:
    if forest.is_active[node]:
        return last
    forest.is_active[node] = True
    forest.active[np.uint64(last & (len(forest.active) - 1))] = node
    return last + 1


@inline
def _residual(graph: Graph, tree: int, parent: int, arc: int, child: int) -> int:
    """What is left of the parent's arc to the child, in the direction of that tree's flow."""
    return graph.capacities[parent, arc] if tree == _SOURCE else graph.capacities[child, arc ^ 1]


@inline
def _grow(graph: Graph, forest: _Forest, node: int, last: int) -> tuple[int, int]:
    """Take free neighbours as children. Returns an arc to the other tree, or `DEGREE` for none."""
    tree, parent, depth, checked = forest.tree, forest.parent, forest.depth, forest.checked
    own = tree[node]
    for arc in range(DEGREE):
        other = graph.heads[node, arc]
        if _residual(graph, own, node, arc, other) == 0:
            continue
        if tree[other] == _FREE:
            tree[other], last = own, _activate(forest, other, last)
        elif tree[other] != own:
            return arc, last
        elif checked[other] > checked[node] or depth[other] <= depth[node]:
            continue  # Its present path is no longer than one through this node.
        parent[other], depth[other], checked[other] = arc ^ 1, depth[node] + 1, checked[node]
    return DEGREE, last


@inline
def _augment(graph: Graph, forest: _Forest, node: int, arc: int) -> tuple[int, int]:
    """Saturate the path through an arc between the trees. Returns the flow, and the orphans."""
    tail, head = np.uint32(node), graph.heads[node, arc]
    if forest.tree[node] == _SINK:
        tail, head, arc = head, tail, arc ^ 1
    flow = min(
        graph.capacities[tail, arc],
        _bottleneck(graph, forest, _SOURCE, tail),
        _bottleneck(graph, forest, _SINK, head),
    )
    graph.capacities[tail, arc] -= flow
    graph.capacities[head, arc ^ 1] += flow
    orphans = _push(graph, forest, _SOURCE, tail, flow, 0)
    return flow, _push(graph, forest, _SINK, head, flow, orphans)


@inline
def _bottleneck(graph: Graph, forest: _Forest, tree: int, node: int) -> int:
    least = _UNREACHABLE
    while forest.parent[node] != _ROOT:
        arc = forest.parent[node]
        parent = graph.heads[node, arc]
        least, node = min(least, _residual(graph, tree, parent, arc ^ 1, node)), parent
    return min(least, abs(graph.terminals[node]))


@inline
def _push(graph: Graph, forest: _Forest, tree: int, node: int, flow: int, orphans: int) -> int:
    """Send flow between a node and its root. A node below a saturated arc becomes an orphan."""
    downwards = flow if tree == _SOURCE else -flow
    while forest.parent[node] != _ROOT:
        arc = forest.parent[node]
        parent = graph.heads[node, arc]
        graph.capacities[parent, arc ^ 1] -= downwards
        graph.capacities[node, arc] += downwards
        if _residual(graph, tree, parent, arc ^ 1, node) == 0:
            orphans = _orphan(forest, node, orphans)
        node = parent
    graph.terminals[node] -= downwards
    return _orphan(forest, node, orphans) if graph.terminals[node] == 0 else orphans


@inline
def _orphan(forest: _Forest, node: int, orphans: int) -> int:
    forest.parent[node] = _ORPHAN
    forest.orphans[np.uint64(orphans & (len(forest.orphans) - 1))] = node
    return orphans + 1


@inline
def _adopt(graph: Graph, forest: _Forest, orphans: int, now: int, last: int) -> int:
    """Give each orphan the parent nearest to a root, or else free it and orphan its children."""
    tree, parent = forest.tree, forest.parent
    done = 0
    while done < orphans:
        node = forest.orphans[np.uint64(done & (len(forest.orphans) - 1))]
        own, least, done = tree[node], _UNREACHABLE, done + 1
        best = _ORPHAN
        for arc in range(DEGREE):
            other = graph.heads[node, arc]
            if tree[other] == own and _residual(graph, own, other, arc ^ 1, node):
                depth = _depth(graph, forest, other, now)
                if depth < least:
                    best, least = arc, depth
        if best != _ORPHAN:
            parent[node], forest.depth[node], forest.checked[node] = best, least + 1, now
            continue
        tree[node] = _FREE
        for arc in range(DEGREE):
            other = graph.heads[node, arc]
            if tree[other] == own:
                if _residual(graph, own, other, arc ^ 1, node):
                    last = _activate(forest, other, last)
                if parent[other] == arc ^ 1:
                    orphans = _orphan(forest, other, orphans)
    return last


@inline
def _depth(graph: Graph, forest: _Forest, start: int, now: int) -> int:
    """The steps to a root, if no orphan is in the way. The path is marked, to be walked once."""
    node, steps = start, 0
    while forest.checked[node] != now:
        arc = forest.parent[node]
        if arc == _ORPHAN:
            return _UNREACHABLE
        if arc == _ROOT:
            forest.depth[node], forest.checked[node] = 0, now
        else:
            node, steps = graph.heads[node, arc], steps + 1
    depth = steps + forest.depth[node]
    node = start
    for step in range(steps):
        forest.depth[node], forest.checked[node] = depth - step, now
        node = graph.heads[node, forest.parent[node]]
    return depth
