"""Min-sum belief propagation on a grid, one message at a time."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from segmentation.core.arrays import F64

Pixel = tuple[int, ...]
Messages = dict[tuple[Pixel, Pixel], F64]


def pairs(height: int, width: int) -> list[tuple[Pixel, Pixel]]:
    """Every (sender, receiver): along each row and back, then down each column and back."""
    rows = [[(y, x) for x in range(width)] for y in range(height)]
    chains = [*rows, *map(list, zip(*rows, strict=True))]
    return [pair for chain in chains for way in (chain, chain[::-1]) for pair in pairwise(way)]


def belief(e_data: F64, m: Messages, p: Pixel, without: Pixel | None = None) -> F64:
    """E_data(p, ·) plus the messages that p has received."""
    y, x = p
    neighbours = [(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)]
    return e_data[p] + sum(m.get((s, p), 0) for s in neighbours if s != without)


def message(e_data: F64, e_smooth: Callable[[int], float], m: Messages, p: Pixel, q: Pixel) -> F64:
    """For each label of q, the least that p's side of the field would pay."""
    cost = belief(e_data, m, p, without=q)
    labels = range(len(cost))
    sent = np.array([min(cost[h] + e_smooth(h - label) for h in labels) for label in labels])
    return sent - sent.min()


def belief_propagation(
    e_data: F64, e_smooth: Callable[[int], float], iterations: int
) -> NDArray[np.intp]:
    """Each pixel's label, from (H, W, K) data costs. A message uses the newest of the others."""
    height, width, _ = e_data.shape
    m: Messages = {}
    for _ in range(iterations):
        for p, q in pairs(height, width):
            m[p, q] = message(e_data, e_smooth, m, p, q)
    labels = [belief(e_data, m, p).argmin() for p in np.ndindex(height, width)]
    return np.reshape(labels, (height, width))


def energy(e_data: F64, e_smooth: Callable[[int], float], labels: NDArray[np.intp]) -> float:
    data = sum(e_data.item(*p, labels[p]) for p in np.ndindex(labels.shape))
    return data + sum(e_smooth(labels[p] - labels[q]) for p, q in pairs(*labels.shape) if p < q)
