"""Pooling a feature graph under a learned distance: `python -m segmentation.examples.pooling`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import segmentation as seg
from segmentation.core.arrays import F64

Indices = NDArray[np.integer]


class Graph(NamedTuple):
    features: F64
    """(V, D)"""
    edges: Indices
    """(E, 2)"""

    def differences(self) -> F64:
        """(E, D): how far apart each edge's ends are in each feature."""
        return np.abs(self.features[self.edges[:, 0]] - self.features[self.edges[:, 1]])


def learn(
    graph: Graph, groups: Indices, steps: int = 200, rate: float = 0.3
) -> Iterator[tuple[F64, float]]:
    """Gradient descent on the features' scales. Yields them and the loss, from the start on."""
    delta = graph.differences()
    y = groups[graph.edges[:, 0]] != groups[graph.edges[:, 1]]
    a, b = np.ones(delta.shape[1]), delta.sum(axis=1).mean()
    for _ in range(steps + 1):
        z = delta @ a - b
        yield a, np.mean(np.logaddexp(0, z) - y * z)  # the cross-entropy
        error = (1 + np.tanh(z / 2)) / 2 - y  # p - y, with no overflow
        a = (a - rate * error @ delta / len(y)).clip(min=0)
        b += rate * error.mean()


def pool(graph: Graph, scales: F64, k: float = 2.5) -> tuple[Graph, Indices]:
    """A coarser graph with a vertex for each segment, and each old vertex's new one."""
    weights = graph.differences() @ scales
    # k counts in mean weights, so that it keeps its meaning while the scales are learned.
    labels = seg.segment_graph(
        len(graph.features), graph.edges, weights, k * weights.mean(), min_size=3
    ).labels
    sums = np.column_stack([np.bincount(labels, column) for column in graph.features.T])
    ends = np.unique(np.sort(labels[graph.edges]), axis=0)
    return Graph(sums / np.bincount(labels)[:, None], ends[ends[:, 0] != ends[:, 1]]), labels


def made_up_graph(seed: int) -> tuple[Graph, Indices, F64]:
    """A mesh, its vertices' true groups, and places at which to draw them.

    Features 0 and 1 depend on the group. The other four are noise, and louder.
    """
    random = np.random.default_rng(seed)
    rows, columns = np.indices((10, 12)).reshape(2, -1)
    places = np.column_stack([columns + rows % 2 / 2, rows * 3**0.5 / 2])
    edges = np.argwhere(np.triu(np.linalg.norm(places[:, None] - places, axis=2) < 1.1, 1))
    centres = random.normal([(2, 1.5), (9, 1.5), (5.7, 4), (2, 6.5), (9.5, 6.5)], 0.7)
    groups = np.linalg.norm(places[:, None] - centres, axis=2).argmin(axis=1)
    angles = 2 * np.pi * (random.permutation(5) / 5 + random.random())
    signal = random.normal(np.column_stack([np.cos(angles), np.sin(angles)])[groups], 0.1)
    features = np.column_stack([signal, random.normal(0, 1.5, (len(places), 4))])
    return Graph(features, edges), groups, places + random.normal(0, 0.1, places.shape)


if __name__ == "__main__":
    start, *between, learned = (scales for scales, loss in learn(*made_up_graph(seed=0)[:2]))
    unseen, groups, _ = made_up_graph(seed=1)
    for name, scales in ("before learning", start), ("after", learned):
        coarse, labels = pool(unseen, scales)
        covering = seg.metrics.covering(labels, groups)
        print(f"{name}: {len(labels)} vertices to {len(coarse.features)}, covering {covering:.2f}")
