"""The energy as a graph, with a node for each pixel whose label is open."""

import math

import numpy as np
from numpy.typing import NDArray

from segmentation.compiler.jit import kernel, summing_kernel
from segmentation.core.arrays import F32, F64, Mask
from segmentation.core.image import Pixels
from segmentation.methods.grabcut.max_flow import DEGREE, Graph, minimum_cut

_UNITS_PER_NAT = 1024
_LARGEST_UNARY = 2**14  # Nats: more than a pixel's pairwise costs, so clipping moves no cut.
_STEPS = np.array([(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)])


class GraphCut:
    """Finds the best labels for the `free` pixels, while the others keep theirs."""

    def __init__(self, pixels: Pixels, labels: Mask, free: Mask, gamma: float, beta: float) -> None:
        self._labels = labels
        self._places = np.flatnonzero(free)
        count = len(self._places)
        self.colours = colours_at(pixels, self._places)
        """The free pixels', as (C, N)."""
        self._graph = Graph(
            np.empty((count, DEGREE), np.uint32),
            np.zeros((count, DEGREE), np.int32),
            np.zeros(count, np.int32),
        )
        _link(pixels, labels, free, self._places, gamma * _UNITS_PER_NAT, beta, self._graph)
        self._unary = np.zeros(count, np.int32)

    def solve(self, log_odds: F64) -> Mask:
        """All the labels, given what each free pixel saves by being object, in nats."""
        clipped = log_odds.clip(-_LARGEST_UNARY, _LARGEST_UNARY)
        unary = np.rint(clipped * _UNITS_PER_NAT).astype(np.int32)
        self._graph.terminals[:] += unary - self._unary  # The flow found so far still holds.
        self._unary = unary
        labels = self._labels.copy()
        labels.reshape(-1)[self._places] = minimum_cut(self._graph)[0]
        return labels


def colours_at(pixels: Pixels, places: NDArray[np.intp]) -> F32:
    """(C, N), for places in the flattened image."""
    rows = pixels.reshape(-1, pixels.shape[2]).take(places, axis=0)
    return np.ascontiguousarray(rows.T, np.float32)


def contrast_scale(pixels: Pixels) -> float:
    """β = 1 / (2 ⟨‖x_p − x_q‖²⟩), over all pairs of neighbours. It is 0 for a flat image."""
    height, width, channels = pixels.shape
    pairs = 4 * height * width - 3 * (height + width) + 2
    total = _squared_differences(pixels.reshape(height, -1), channels)
    return pairs / (2 * total) if total else 0.0


@kernel
def _squared_differences(rows: Pixels, channels: int) -> float:
    total = 0.0
    for y in range(len(rows)):
        row = rows[y]
        total += _squared_distance(row[channels:], row)
        if y:
            above = rows[y - 1]
            total += _squared_distance(row, above)
            total += _squared_distance(row[channels:], above)
            total += _squared_distance(above[channels:], row)
    return total


@summing_kernel
def _squared_distance(shorter: Pixels, longer: Pixels) -> float:
    total = 0.0
    for i in range(len(shorter)):
        difference = np.float32(shorter[i]) - np.float32(longer[i])
        total += float(difference * difference)
    return total


@kernel
def _link(
    pixels: Pixels,
    labels: Mask,
    free: Mask,
    places: NDArray[np.intp],
    gamma: float,
    beta: float,
    graph: Graph,
) -> None:
    """Fill in the pairwise costs. A fixed neighbour is part of the source or of the sink."""
    height, width, channels = pixels.shape
    node_at = np.empty((height, width), np.uint32)
    for node, place in enumerate(places):
        y, x = divmod(place, width)
        node_at[y, x] = node
        for arc in range(DEGREE):
            graph.heads[node, arc] = node
            v, u = y + _STEPS[arc, 0], x + _STEPS[arc, 1]
            # Odd arcs lead to later pixels, which will make the link if they are nodes.
            if not (0 <= v < height and 0 <= u < width) or (arc & 1 and free[v, u]):
                continue
            squares = 0.0
            for channel in range(channels):
                squares += (np.float32(pixels[y, x, channel]) - pixels[v, u, channel]) ** 2
            weight = gamma if arc < 4 else gamma / math.sqrt(2)
            cost = np.int32(weight * math.exp(-beta * squares) + 0.5)
            if free[v, u]:
                other = node_at[v, u]
                graph.heads[node, arc], graph.heads[other, arc ^ 1] = other, node
                graph.capacities[node, arc] = graph.capacities[other, arc ^ 1] = cost
            else:
                graph.terminals[node] += cost if labels[v, u] else -cost
